// Merges terrain_texture.json, flipbook_textures.json and item_texture.json down the stack, and makes recipes of them.
#include <deque>
#include <optional>
#include <tuple>
#include <utility>

#include "base/strings.hpp"
#include "content/colors.hpp"
#include "content/names.hpp"
#include "games/bedrock/bedrock.hpp"
#include "games/bedrock/references.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Code;
using base::Document;
using base::Json;
using base::u32;
using content::Recipe;

constexpr std::string_view blocks_folder = "textures/blocks/";

struct Flipbook {
    std::uint32_t pack = 0;
    base::TextPosition position;
    std::string path;
    std::shared_ptr<content::Timing> timing;
    int replicate = 1;
};

struct KeyImage {
    std::vector<Recipe> layers;  ///< there are several if the key is additive
    std::uint32_t weight = 1;
    const Flipbook* flipbook = nullptr;
};

struct Key {
    std::uint32_t pack = 0;
    base::TextPosition position;
    bool quad = false;
    std::vector<std::vector<KeyImage>> list{};  ///< for each entry of its list, that entry's variations
};

std::string image_name(const Document& file, const Json& path) {
    std::string name = base::replace_all(file.string(path), "\\", "/");
    if (const auto extension = content::image_extension_of(name))
        name.resize(name.size() - content::image_extensions[*extension].size());
    return name;
}

/// Returns the file beneath a layer's tints.
Recipe& file_of(Recipe& layer) {
    return layer.is_file() ? layer : file_of(layer.inputs[0]);
}

KeyImage read_image(const Document& file, const Json& json) {
    const Json& path = json.is(Json::Kind::object) ? file.need(json, "path") : json;
    KeyImage image{{Recipe::file(image_name(file, path), path.offset)}};
    for (const auto& [key, operation] : {std::pair("overlay_color", "masktint"), {"tint_color", "tint"}}) {
        const Json* const color = json.get(key);
        if (color == nullptr) continue;
        // Eight digits start with an alpha, which plays no part.
        std::string digits = color->text.substr(color->text.starts_with('#') ? 1 : 0);
        if (digits.size() > 6) digits.erase(0, digits.size() - 6);
        const auto rgba = content::parse_rgba('#' + digits);
        if (!rgba) file.refuse(*color, "this is no colour; write one such as \"#79c05a\"");
        image.layers[0].then(operation, {rgba->begin(), rgba->begin() + 3});
    }
    // Real packs have weights of 0, which count as 1.
    if (const Json* weight = json.get("weight"))
        image.weight = std::clamp(u32(file.number(*weight, 0, INT32_MAX)), 1U, content::max_weight);
    return image;
}

Key read_key(const Document& file, const Json& json, std::uint32_t pack) {
    const auto is_on = [&](const char* name) {
        return json.get(name) != nullptr && json.get(name)->text != "0" && json.get(name)->text != "false";
    };
    const Json& textures = file.need(json, "textures");
    Key key{pack, file.position(json), is_on("quad")};
    for (const Json& entry :
         textures.is(Json::Kind::array) ? std::span<const Json>(textures.items) : std::span(&textures, 1)) {
        std::vector<KeyImage>& variations = key.list.emplace_back();
        for (const Json& one : file.list(entry.get("variations"))) variations.push_back(read_image(file, one));
        if (variations.empty()) variations.push_back(read_image(file, entry));
        if (variations.size() > content::max_variants)
            file.refuse_size(entry, base::format("this has over {} variations; keep fewer", content::max_variants));
    }
    if (key.list.empty() || (is_on("additive") && key.list.size() > 64))
        file.refuse(textures, "this list is empty or too long to stack; give 1 to 64 paths");
    if (!is_on("additive")) return key;
    for (const std::vector<KeyImage>& upper : std::span(key.list).subspan(1)) {
        for (KeyImage& image : key.list[0]) image.layers.push_back(upper[0].layers[0]);
    }
    key.list.resize(1);
    return key;
}

Flipbook read_flipbook(const Document& file, const Json& json, std::uint32_t pack) {
    const Json& path = file.need(json, "flipbook_texture");
    Flipbook flipbook{pack, file.position(path), image_name(file, path), std::make_shared<content::Timing>()};
    content::Timing& timing = *flipbook.timing;
    timing.text = file.text;
    timing.interpolate = file.boolean(json.get("blend_frames"), true);
    if (const Json* ticks = json.get("ticks_per_frame"))
        timing.ticks = std::max(1U, u32(file.number(*ticks, 0, content::max_ticks)));
    if (const Json* replicate = json.get("replicate"))
        flipbook.replicate = static_cast<int>(file.number(*replicate, 1, 64));
    const Json* const frames = json.get("frames");
    if (frames != nullptr && !frames->is(Json::Kind::array)) {
        for (std::uint32_t index = 0; index < u32(file.number(*frames, 1, content::max_steps)); ++index)
            timing.listed.push_back({index, timing.ticks, frames->offset});
        return flipbook;
    }
    for (const Json& frame : file.list(frames))
        timing.listed.push_back({u32(file.number(frame, 0, INT32_MAX)), timing.ticks, frame.offset});
    if (timing.listed.size() > content::max_steps)
        file.refuse_size(json, base::format("this flipbook has over {} frames; shorten it", content::max_steps));
    return flipbook;
}

/// Returns a table's entries. It may have none and only set the atlas's padding, but a misspelt `key` is refused.
std::span<const Json> entries_of(const Document& file, const char* key) {
    base::Speller speller(key);
    for (const Json& member : file.members(&file.root)) speller.offer(member.is(Json::Kind::object) ? member.key : "");
    const bool is_misspelt = !speller.best().empty() && speller.best() != key;
    return file.members(is_misspelt ? &file.need(file.root, key) : file.root.get(key));
}

class KeyLinker {
public:
    KeyLinker(Stack& stack, base::Diagnostics& diagnostics) : stack_(stack), diagnostics_(diagnostics) {}

    void link() {
        const std::set<std::string> layers = link_texture_sets(stack_, diagnostics_);
        for_each_entry(keys_table, "texture_data", diagnostics_,
                       [&](const Document& file, const Json& json, std::uint32_t pack) {
                           if (json.is(Json::Kind::object))
                               keys_.insert_or_assign(content::canonical_name(json.key), read_key(file, json, pack));
                       });
        has_game_ = has_game(stack_) || keys_.contains("missing_tile");
        for_each_entry(
            flipbooks_table, nullptr, diagnostics_,
            [&](const Document& file, const Json& json, std::uint32_t pack) { add_flipbook(file, json, pack); });
        for_each_entry(items_table, "texture_data", tables_.item_mistakes,
                       [&](const Document& file, const Json& json, std::uint32_t pack) {
                           if (!json.is(Json::Kind::object)) return;
                           item_keys_.insert_or_assign(item_texture(json.key), read_key(file, json, pack));
                           tables_.item_keys[item_texture(json.key)] = json.key;
                       });
        paths_.emplace(stack_, has_game_, named_paths(layers));
        for (const auto& [slot, flipbook] : flipbooks_) attach_flipbook(slot, flipbook);
        used_ = layers;  // an image that only a flipbook without a key has named is still unused
        for (const auto& [name, key] : keys_) compose_key(name, key);
        compose_other_images();
        for (const auto& [name, key] : item_keys_) compose_item_key(name, key);
    }

private:
    /// Names one image by its key, its index in the key's list, and its index among that entry's variations.
    using KeySlot = std::tuple<std::string, std::size_t, std::size_t>;

    void for_each_entry(const char* name, const char* member, base::Diagnostics& diagnostics,
                        const std::function<void(const Document&, const Json&, std::uint32_t)>& read) {
        for (const FileRef ref : stack_.documents(name)) {
            stack_.packs[ref.pack].folders.consulted.push_back(stack_.disk_path(ref));
            base::attempt(diagnostics, [&] {
                const Document file = read_document(stack_, ref, Code::bad_pack_table);
                for (const Json& entry : member != nullptr ? entries_of(file, member) : file.list(&file.root))
                    base::attempt(diagnostics, [&] { read(file, entry, ref.pack); });
            });
        }
    }

    std::set<std::string> named_paths(std::set<std::string> paths) const {
        for (const auto* keys : {&keys_, &item_keys_}) {
            for (const auto& named : *keys) {
                for (const std::vector<KeyImage>& variations : named.second.list) {
                    for (const KeyImage& image : variations) {
                        for (const Recipe& layer : image.layers)
                            layer.for_each_file([&](const Recipe& file) { paths.insert(file.text); });
                    }
                }
            }
        }
        for (const auto& placed : flipbooks_) paths.insert(placed.second.path);
        return paths;
    }

    void add_flipbook(const Document& file, const Json& json, std::uint32_t pack) {
        // A flipbook that names no key plays wherever its strip is shown.
        if (json.get("atlas_tile") == nullptr) {
            keyless_.push_back(read_flipbook(file, json, pack));
            by_path_[keyless_.back().path] = &keyless_.back();
            return;
        }
        const auto place = [&](const char* key) {
            return json.get(key) != nullptr ? u32(file.number(*json.get(key), 0, 65535)) : 0;
        };
        const KeySlot slot{content::canonical_name(file.string(file.need(json, "atlas_tile"))), place("atlas_index"),
                           place("atlas_tile_variant")};
        const auto earlier = flipbooks_.find(slot);
        if (earlier != flipbooks_.end() && earlier->second.position.text == file.text) {
            diagnostics_.add(Code::idle_flipbook, earlier->second.position.place(),
                             base::format("the flipbook on line {} is for {} too, and replaces this one; keep "
                                          "one, or give each its atlas_index",
                                          file.position(json).place().line, base::quote(std::get<0>(slot))),
                             std::get<0>(slot));
        }
        flipbooks_.insert_or_assign(slot, read_flipbook(file, json, pack));
    }

    void attach_flipbook(const KeySlot& slot, const Flipbook& flipbook) {
        const auto& [name, index, variant] = slot;
        by_path_.try_emplace(flipbook.path, &flipbook);
        const auto key = keys_.find(name);
        if (key != keys_.end() && index < key->second.list.size()) {
            // The game's own pack sets a variant on keys that have none.
            std::vector<KeyImage>& variations = key->second.list[index];
            const Flipbook*& taken = variations[variant < variations.size() ? variant : 0].flipbook;
            if (taken == nullptr || taken->pack <= flipbook.pack) taken = &flipbook;
            return;
        }
        // Only a path's first flipbook plays on its image. The others can be had by the name of their place.
        if (by_path_.at(flipbook.path) != &flipbook || !stack_.has_image(flipbook.path))
            compose(base::format("{}/{}", name, index), {{Recipe::file(flipbook.path)}, 1, &flipbook},
                    {flipbook.pack, flipbook.position}, {.formula = {}, .by_default = false});
        if (key == keys_.end() && !has_game_ && name.find(':') == std::string::npos)
            return diagnostics_.add(key_of_the_game(name, flipbook.position));
        base::Speller speller(name);
        for (const auto& other : keys_) speller.offer(other.first);
        diagnostics_.add(Code::idle_flipbook, flipbook.position.place(),
                         key != keys_.end() ? base::format("the list of {} has no entry {}; lower atlas_index",
                                                           base::quote(name), index)
                                            : base::format("no pack defines the key {}; {}", base::quote(name),
                                                           speller.advice("add it to terrain_texture.json")),
                         name);
    }

    /// Adds a composed texture to the highest pack that gives its key, its flipbook or one of its images, so that a
    /// pack which only repaints an image counts as supplying it.
    void compose(const std::string& name, const KeyImage& image, const Key& key, packs::ComposedTexture made,
                 bool is_item = false) {
        const Flipbook* const flipbook = image.flipbook;
        std::uint32_t pack = key.pack;
        std::vector<Recipe> layers = image.layers;
        content::Formula& formula = made.formula;
        formula = {.recipe = {}, .position = key.position, .whole = true};
        if (flipbook != nullptr) {
            pack = std::max(pack, flipbook->pack);
            formula.position = flipbook->position;
            formula.timing = flipbook->timing;
            layers.resize(1);
            used_.insert(file_of(layers[0]).text);
            file_of(layers[0]) = Recipe::file(flipbook->path, flipbook->position.offset);
            layers[0].offset = flipbook->position.offset;
        }
        for (Recipe& layer : layers) {
            Recipe& file = file_of(layer);
            used_.insert(file.text);
            const auto fault = paths_->find_fault(file.text, {formula.position.text, file.offset},
                                                  is_item ? tables_.item_mistakes : diagnostics_);
            if (!formula.fault) formula.fault = fault;
            made.by_default &= !fault;
            pack = std::max(pack, stack_.image(file.text).value_or(FileRef{}).pack);
            file.then("square");
            formula.recipe = formula.recipe.operation.empty()
                                 ? layer
                                 : Recipe{"blend", {}, {formula.recipe, layer}, {}, layer.offset};
        }
        int share = key.quad ? 2 : 1;
        if (flipbook != nullptr && flipbook->replicate > 1) share = flipbook->replicate;
        if (share > 1) formula.recipe.then("sheet", {share, share, 0, 0});
        stack_.packs[pack].composed.try_emplace(name, std::move(made));
    }

    void compose_key(const std::string& name, Key key) {
        for (std::size_t index = 0; index < key.list.size(); ++index) {
            const std::string entry = index == 0 ? name : base::format("{}/{}", name, index);
            std::vector<KeyImage>& variations = key.list[index];
            for (KeyImage& image : variations) {
                const auto keyless = std::ranges::find(keyless_, file_of(image.layers[0]).text, &Flipbook::path);
                if (image.flipbook == nullptr && keyless != keyless_.end()) image.flipbook = &*keyless;
            }
            packs::ComposedTexture first;
            for (std::size_t place = 0; variations.size() > 1 && place < variations.size(); ++place) {
                first.variants.push_back(
                    {place == 0 ? entry : base::format("{}@{}", entry, place), variations[place].weight, key.position});
                if (place != 0)
                    compose(first.variants.back().texture, variations[place], key,
                            {.formula = {}, .by_default = false});
            }
            compose(entry, variations[0], key, std::move(first));
        }
    }

    void compose_item_key(const std::string& name, const Key& key) {
        for (std::size_t index = 0; index < key.list.size(); ++index)
            compose(index == 0 ? name : base::format("{}/{}", name, index), key.list[index][0], key,
                    {.formula = {}, .is_block = false, .by_default = false}, true);
    }

    /// Makes textures of the block images, by their short names where no key has those, and by their whole paths. An
    /// image is animated if any flipbook names it, and never because of its shape.
    void compose_other_images() {
        const std::set<std::string> used = used_;
        for (std::uint32_t pack = 0; pack < stack_.packs.size(); ++pack) {
            if (stack_.packs[pack].game != &game) continue;
            for (const auto& named : stack_.packs[pack].images) {
                const std::string path(named.first);
                const auto flipbook = by_path_.find(path);
                if (!path.starts_with(blocks_folder) && flipbook == by_path_.end()) continue;
                const KeyImage image{{Recipe::file(path)}, 1, flipbook != by_path_.end() ? flipbook->second : nullptr};
                const std::string name = path.substr(path.starts_with(blocks_folder) ? blocks_folder.size() : 0);
                if (!keys_.contains(name) && !stack_.packs[pack].composed.contains(name))
                    compose(name, image, {pack, {}},
                            {.formula = {}, .is_block = !used.contains(path), .by_default = !used.contains(path)});
                if (name != path)
                    compose(path, image, {pack, {}}, {.formula = {}, .is_block = false, .by_default = false});
            }
        }
    }

    Stack& stack_;
    base::Diagnostics& diagnostics_;
    Tables& tables_ = stack_.data<Tables>();
    std::optional<PathChecker> paths_;
    std::map<std::string, Key> keys_, item_keys_;
    std::map<KeySlot, Flipbook> flipbooks_;
    std::deque<Flipbook> keyless_;
    std::map<std::string, const Flipbook*> by_path_;
    std::set<std::string> used_;  ///< the paths of the images that a key or a texture set uses
    bool has_game_ = false;
};

}  // namespace

std::string item_texture(const std::string& key) {
    const std::string name = content::with_namespace(key);
    const std::size_t colon = name.find(':');
    // No pack may name one of our own textures.
    if (name.starts_with(content::reserved_prefix)) return "item/" + name;
    return content::minecraft_name(name.substr(0, colon), "item/" + name.substr(colon + 1));
}

void link_keys(Stack& stack, base::Diagnostics& diagnostics) {
    KeyLinker(stack, diagnostics).link();
}

}  // namespace atlasbake::games::bedrock
