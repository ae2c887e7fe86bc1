// Reads X.texture_set.json as recipes for the LabPBR maps of X.
#include <algorithm>
#include <iterator>

#include "base/strings.hpp"
#include "content/names.hpp"
#include "games/bedrock/bedrock.hpp"

namespace atlasbake::games::bedrock {
namespace {

constexpr std::string_view set_ending = ".texture_set.json";

/// Reads a layer, which is an image beside the set or a constant. Notes in `noted` what `check` needs of it.
content::Recipe read_layer(const base::Document& file, const base::Json& layer, const Pack& pack,
                           const std::string& folder, SetLayer& noted) {
    content::Recipe constant{"solid", {1, 1}};
    if (layer.text.starts_with('#')) {
        // Each channel has two digits. If there are four channels, alpha comes first.
        for (std::size_t at = 1; at < layer.text.size(); at += 2) {
            const auto value = base::parse_whole(std::string_view(layer.text).substr(at, 2), 16);
            if (!value || layer.text.size() % 2 == 0 || layer.text.size() > 9)
                file.refuse(layer, "this is no colour, so the set is ignored; write #VV, #RRGGBB or #AARRGGBB");
            constant.numbers.push_back(static_cast<int>(*value));
        }
        noted.values = base::u32(layer.text.size() / 2);
        if (noted.values == 4)
            std::rotate(constant.numbers.begin() + 2, constant.numbers.begin() + 3, constant.numbers.end());
        constant.numbers.resize(6, 255);
    } else if (layer.is(base::Json::Kind::string)) {
        noted.image = base::join_path(folder, content::canonical_name(layer.text));
        if (pack.images.contains(noted.image)) return content::Recipe::file(noted.image);
        base::Speller speller(layer.text);
        for (const auto& named : pack.images) speller.offer(base::file_name(named.first));
        file.refuse(layer, base::format("there is no image {} beside this set, so it is ignored; {}",
                                        base::quote(layer.text), speller.advice("add it to this pack")));
    } else {
        for (const base::Json& value :
             layer.items.empty() ? std::span(&layer, 1) : std::span<const base::Json>(layer.items))
            constant.numbers.push_back(static_cast<int>(file.number(value, 0, 255)));
        noted.values = base::u32(constant.numbers.size() - 2);
        constant.numbers.resize(6, layer.key == "color" ? 255 : 0);
    }
    return constant;
}

/// Returns a 16x16 TGA of one colour, given the numbers of a "solid" recipe.
std::string plain_image(const std::vector<int>& solid) {
    std::string image("\0\0\2\0\0\0\0\0\0\0\0\0\x10\0\x10\0\x20\x08", 18);
    for (int texel = 0; texel < 16 * 16; ++texel) {
        for (const std::size_t channel : {4, 3, 2, 5}) image += static_cast<char>(solid[channel]);
    }
    return image;
}

/// Returns a file that lists a set's colour layer under the set's own name, since the set X stands for the image X.
PackFile color_file(const Pack& pack, const PackFile& set, const content::Recipe& color) {
    PackFile file = color.is_file() ? pack.files[pack.images.at(color.text)] : set;
    file.role = PackFile::Role::image;
    file.name = set.name.substr(0, set.name.size() - set_ending.size());
    file.rank = set.rank;
    if (!color.is_file()) file.content = std::make_shared<std::string>(plain_image(color.numbers));
    return file;
}

void read_set(Stack& stack, FileRef ref, std::set<std::string>& layers, std::vector<PackFile>& colors) {
    Pack& pack = stack.packs[ref.pack];
    const base::Document file = read_document(stack, ref, base::Code::bad_texture_set);
    const base::Json& set = file.need(file.root, "minecraft:texture_set");
    const std::string& name = stack.file(ref).name;
    const std::string folder = base::parent_of(name);
    for (const base::Json& layer : file.members(&set)) {
        if (layer.key != "color") layers.insert(base::join_path(folder, content::canonical_name(layer.text)));
    }
    std::vector<SetLayer> to_check;
    const auto read = [&](const base::Json& layer) {
        to_check.push_back({layer.key, file.position(layer), ref.pack});
        return read_layer(file, layer, pack, folder, to_check.back());
    };
    const content::Recipe color = read(file.need(set, "color"));

    std::array<std::optional<content::Recipe>, 2> maps;
    const auto add_map = [&](std::size_t map, const char* key, const char* operation, std::vector<int> numbers) {
        const base::Json* const layer = set.get(key);
        if (layer == nullptr) return;
        if (maps[map])
            file.refuse(*layer,
                        base::format("a set cannot have {} and its alternative, so this one is ignored; keep one",
                                     base::quote(key)));
        maps[map].emplace(read(*layer)).then(operation, std::move(numbers));
    };
    add_map(0, "normal", "normal", {});
    add_map(0, "heightmap", "heightmap", {});
    add_map(1, "metalness_emissive_roughness", "mer", {0});
    add_map(1, "metalness_emissive_roughness_subsurface", "mer", {1});
    const std::string texture = name.substr(0, name.size() - set_ending.size());
    pack.maps[texture] = std::move(maps);
    if (stack.options.everything && !pack.is_fallback)
        std::ranges::move(to_check, std::back_inserter(stack.data<Tables>().set_layers));
    if (color.text != texture) colors.push_back(color_file(pack, stack.file(ref), color));
}

}  // namespace

std::set<std::string> link_texture_sets(Stack& stack, base::Diagnostics& diagnostics) {
    std::set<std::string> layers;
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        std::vector<PackFile> colors;
        for (const auto& [name, index] : stack.packs[pack].documents) {
            if (!name.ends_with(set_ending)) continue;
            const FileRef file{pack, index};
            stack.packs[pack].folders.consulted.push_back(stack.disk_path(file));
            base::attempt(diagnostics, [&] { read_set(stack, file, layers, colors); });
        }
        if (colors.empty()) continue;
        std::vector<PackFile>& files = stack.packs[pack].files;
        std::set<std::string> replaced;
        for (const PackFile& color : colors) replaced.insert(color.name);
        for (PackFile& file : files)
            file.rank += file.role == PackFile::Role::image && replaced.contains(file.name) ? 1 : 0;
        files.insert(files.end(), colors.begin(), colors.end());
        stack.packs[pack].choose_winners();
    }
    return layers;
}

}  // namespace atlasbake::games::bedrock
