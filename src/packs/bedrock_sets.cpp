// X.texture_set.json, as recipes for the LabPBR maps of X.
#include "base/colors.hpp"
#include "base/strings.hpp"
#include "base/texture_names.hpp"
#include "packs/bedrock.hpp"

namespace atlasbake::packs {
namespace {

constexpr std::string_view set_ending = ".texture_set.json";

/// An image beside the set, or a constant.
base::Recipe read_layer(const base::Document& file, const base::Json& layer, const Pack& pack,
                        const std::string& folder) {
    base::Recipe constant{"solid", {1, 1}};
    if (layer.text.starts_with('#')) {
        const bool has_alpha = layer.text.size() == 9;  // and it comes first
        const auto rgba =
            base::parse_rgba(has_alpha ? '#' + layer.text.substr(3) + layer.text.substr(1, 2) : layer.text);
        if (!rgba) file.refuse(layer, "this is no colour, so the set is ignored; write #RRGGBB or #AARRGGBB");
        constant.numbers.insert(constant.numbers.end(), rgba->begin(), rgba->end());
    } else if (layer.is(base::Json::Kind::string)) {
        const std::string name = base::join_path(folder, base::canonical_name(layer.text));
        if (pack.images.contains(name)) return base::Recipe::file(name);
        base::Speller speller(layer.text);
        for (const auto& named : pack.images) speller.offer(base::file_name(named.first));
        file.refuse(layer, base::format("there is no image {} beside this set, so it is ignored; {}",
                                        base::quote(layer.text), speller.advice("add it to this pack")));
    } else {
        for (const base::Json& value :
             layer.items.empty() ? std::span(&layer, 1) : std::span<const base::Json>(layer.items))
            constant.numbers.push_back(static_cast<int>(file.number(value, 0, 255)));
        constant.numbers.resize(6, 0);
    }
    return constant;
}

void read_set(Stack& stack, FileRef ref, std::set<std::string>& layers) {
    Pack& pack = stack.packs[ref.pack];
    const base::Document file = read_bedrock_document(stack, ref, base::Code::bad_texture_set);
    const base::Json& set = file.need(file.root, "minecraft:texture_set");
    const std::string& name = stack.file(ref).name;
    const std::string folder = base::parent_of(name);
    for (const base::Json& layer : file.members(&set)) {
        if (layer.key != "color") layers.insert(base::join_path(folder, base::canonical_name(layer.text)));
    }
    read_layer(file, file.need(set, "color"), pack, folder);

    std::array<std::optional<base::Recipe>, 2> maps;
    const auto take = [&](std::size_t map, const char* key, const char* operation, std::vector<int> numbers) {
        const base::Json* const layer = set.get(key);
        if (layer == nullptr) return;
        if (maps[map])
            file.refuse(*layer,
                        base::format("a set cannot have {} and its alternative, so this one is ignored; keep one",
                                     base::quote(key)));
        maps[map].emplace(read_layer(file, *layer, pack, folder)).then(operation, std::move(numbers));
    };
    take(0, "normal", "normal", {});
    take(0, "heightmap", "heightmap", {});
    take(1, "metalness_emissive_roughness", "mer", {0});
    take(1, "metalness_emissive_roughness_subsurface", "mer", {1});
    pack.maps[name.substr(0, name.size() - set_ending.size())] = std::move(maps);
}

}  // namespace

std::set<std::string> link_texture_sets(Stack& stack, base::Diagnostics& diagnostics) {
    std::set<std::string> layers;
    for (std::uint32_t pack = 0; pack < stack.packs.size(); ++pack) {
        for (const auto& [name, index] : stack.packs[pack].documents) {
            if (!name.ends_with(set_ending)) continue;
            const FileRef file{pack, index};
            stack.packs[pack].consulted.push_back(stack.disk_path(file));
            base::attempt(diagnostics, [&] { read_set(stack, file, layers); });
        }
    }
    return layers;
}

}  // namespace atlasbake::packs
