// Reads atlases/blocks.json and items.json, whose sources give textures other names, cut them up or repaint them.
#include <cmath>

#include "base/document.hpp"
#include "base/strings.hpp"
#include "content/names.hpp"
#include "games/java/java.hpp"

namespace atlasbake::games::java {
namespace {

using base::Document;
using base::Json;
using content::Recipe;

constexpr std::size_t most_sprites = 200'000, most_sources = 1024;

struct Sprite {
    std::uint32_t pack = 0;
    content::Formula formula;
};

/// Holds sprites by location, as in "minecraft:block/stone". A sprite that a filter removed has no value.
using Sprites = std::map<std::string, std::optional<Sprite>>;

class SourceReader {
public:
    SourceReader(const Stack& stack, const Document& file, std::uint32_t pack, std::size_t atlas, Sprites& sprites)
        : stack_(stack), file_(file), pack_(pack), usual_folder_(atlas == 0 ? "block/" : "item/"), sprites_(sprites) {}

    void read(const Json& source) {
        const Json& type = file_.need(source, "type");
        const std::string name = content::with_namespace(file_.string(type));
        if (name == "minecraft:directory") return read_directory(source);
        if (name == "minecraft:filter") return read_filter(file_.need(source, "pattern"));
        if (name == "minecraft:unstitch") return read_unstitch(source);
        if (name == "minecraft:paletted_permutations") return read_permutations(source);
        if (name == "minecraft:single") {
            const Json& resource = file_.need(source, "resource");
            return add(file_.string(source.get("sprite") != nullptr ? *source.get("sprite") : resource),
                       image(resource), false);
        }
        if (!name.starts_with("minecraft:")) return;  // only a mod's code can read this source
        const std::array known{"directory", "single", "filter", "unstitch", "paletted_permutations"};
        file_.refuse(type,
                     base::format("there is no source {}, so this file is ignored; {}", base::quote(type.text),
                                  base::Speller(type.text).among(known).advice("use one of " + base::join(known))));
    }

private:
    Recipe image(const Json& location) const {
        return Recipe::file(content::canonical_name(content::with_namespace(file_.string(location))), location.offset);
    }

    Recipe palette(const Json& location) const {
        Recipe found = image(location);
        std::string moved = content::with_namespace(location.text);
        moved = content::canonical_name(moved.insert(moved.find(':') + 1, "palettes/"));  // 26.3 moved them there
        if (!stack_.has_image(found.text) && stack_.has_image(moved)) found.text = moved;
        return found;
    }

    void add(const std::string& location, Recipe recipe, bool whole) {
        const base::TextPosition position{file_.text, recipe.offset};
        sprites_[content::with_namespace(location)] = Sprite{pack_, {std::move(recipe), position, "", whole}};
        if (sprites_.size() > most_sprites)
            file_.refuse(
                file_.root,
                base::format("the sources add over {} textures, so this file is ignored; list fewer", most_sprites));
    }

    /// Calls `visit` with each image's namespace, its path below textures/ without the extension, and its name.
    void for_each_image(
        const std::function<void(const std::string&, std::string_view, const std::string&)>& visit) const {
        for (const Pack& pack : stack_.packs) {
            for (const auto& [name, index] : pack.images) {
                const auto [space, path] = game_location(pack, pack.files[index]);
                const std::string_view below = std::string_view(path).substr(path.find('/') + 1);
                visit(space, below.substr(0, below.rfind('.')), pack.files[index].name);
            }
        }
    }

    void read_directory(const Json& source) {
        const std::string folder = file_.string(file_.need(source, "source")) + '/';
        const std::string& prefix = file_.string(file_.need(source, "prefix"));
        if (folder == prefix && folder == usual_folder_ && !has_removed_any()) return;  // atlas_of assumes it
        for_each_image([&](const std::string& space, std::string_view path, const std::string& name) {
            if (path.starts_with(folder))
                add(base::format("{}:{}{}", space, prefix, path.substr(folder.size())),
                    Recipe::file(name, source.offset), false);
        });
    }

    bool has_removed_any() const {
        return std::ranges::any_of(sprites_, [](const auto& sprite) { return !sprite.second; });
    }

    void read_filter(const Json& pattern) {
        std::vector<std::string> spaces, paths;
        for_each_image([&](const std::string& space, std::string_view path, const std::string&) {
            spaces.push_back(space);
            paths.emplace_back(path);
        });
        for (const auto& [location, sprite] : sprites_) {
            spaces.push_back(location.substr(0, location.find(':')));
            paths.push_back(location.substr(location.find(':') + 1));
        }
        const auto matches = [&](const char* key, const std::vector<std::string>& texts) {
            const Json* const written = pattern.get(key);
            return Pattern(written != nullptr ? file_.string(*written) : "",
                           file_.position(written != nullptr ? *written : pattern).place())
                .matches(texts);
        };
        const std::vector<bool> in_space = matches("namespace", spaces), on_path = matches("path", paths);
        for (std::size_t index = 0; index < paths.size(); ++index) {
            if (in_space[index] && on_path[index]) sprites_[spaces[index] + ':' + paths[index]].reset();
        }
    }

    void read_unstitch(const Json& source) {
        const auto thousandths = [&](const Json& value, double least) {
            return static_cast<int>(std::lround(1000 * file_.number(value, least, 65536)));
        };
        for (const Json& region : file_.list(&file_.need(source, "regions"))) {
            Recipe recipe = image(file_.need(source, "resource"));
            recipe.then("region");
            recipe.offset = region.offset;
            for (const char* key : {"x", "y", "width", "height"})
                recipe.numbers.push_back(thousandths(file_.need(region, key), 0));
            for (const char* key : {"divisor_x", "divisor_y"})
                recipe.numbers.push_back(source.get(key) != nullptr ? thousandths(*source.get(key), 0.001) : 1000);
            add(file_.string(file_.need(region, "sprite")), std::move(recipe), true);
        }
    }

    void read_permutations(const Json& source) {
        const std::string separator = source.get("separator") != nullptr ? file_.string(*source.get("separator")) : "_";
        const Recipe key = palette(file_.need(source, "palette_key"));
        for (const Json& texture : file_.list(&file_.need(source, "textures"))) {
            for (const Json& colors : file_.members(&file_.need(source, "permutations")))
                add(file_.string(texture) + separator + colors.key,
                    {"palette", {}, {image(texture), key, palette(colors)}, {}, colors.offset}, true);
        }
    }

    const Stack& stack_;
    const Document& file_;
    std::uint32_t pack_;
    std::string_view usual_folder_;
    Sprites& sprites_;
};

void link_atlas(Stack& stack, std::size_t atlas, base::Diagnostics& diagnostics) {
    Sprites sprites;
    for (const FileRef ref : stack.documents(base::format("atlases/minecraft:{}", atlas_names[atlas]))) {
        stack.packs[ref.pack].folders.consulted.push_back(stack.disk_path(ref));
        base::attempt(diagnostics, [&] {
            Document file{stack.read_text(ref, base::Code::bad_pack_metadata), base::Code::bad_pack_metadata};
            file.root = base::parse_strict_json(*file.text, file.code, diagnostics);
            const auto sources = file.list(&file.need(file.root, "sources"));
            if (sources.size() > most_sources)
                file.refuse(file.root,
                            base::format("this file has over {} sources, so it is ignored; list folders instead",
                                         most_sources));
            Sprites changed = sprites;  // as in the game, one bad source loses its whole file
            for (const Json& source : sources) SourceReader(stack, file, ref.pack, atlas, changed).read(source);
            sprites = std::move(changed);
        });
    }
    for (auto& [location, sprite] : sprites) {
        stack.data<Data>().sprites[atlas][location] = sprite.has_value();
        const std::string name = content::canonical_name(location);
        if (!sprite || (sprite->formula.recipe.is_file() && sprite->formula.recipe.text == name)) continue;
        stack.packs[sprite->pack].composed[name] = {std::move(sprite->formula),
                                                    location.find(":block/") != std::string::npos, false};
    }
}

}  // namespace

void link_atlas_sources(Stack& stack, base::Diagnostics& diagnostics) {
    link_atlas(stack, base::u32(Atlas::blocks), diagnostics);
    if (has_rule(format_of(stack), Rule::items_atlas)) link_atlas(stack, base::u32(Atlas::items), diagnostics);
}

std::optional<Atlas> atlas_of(const Stack& stack, const std::string& location) {
    const std::string_view path = path_of(location);
    const Atlas of_items = has_rule(format_of(stack), Rule::items_atlas) ? Atlas::items : Atlas::blocks;
    for (const Atlas atlas : {Atlas::blocks, Atlas::items}) {
        const auto& sprites = stack.data<Data>().sprites[base::u32(atlas)];
        const auto source = sprites.find(location);
        const bool by_folder =
            (atlas == Atlas::blocks && path.starts_with("block/")) || (atlas == of_items && path.starts_with("item/"));
        if (source != sprites.end() ? source->second : by_folder) return atlas;
    }
    return std::nullopt;
}

}  // namespace atlasbake::games::java
