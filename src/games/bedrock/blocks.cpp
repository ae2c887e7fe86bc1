// Minecraft Bedrock's blocks: those of blocks.json, and over them those of behaviour packs.
#include "base/strings.hpp"
#include "content/names.hpp"
#include "games/bedrock/bedrock.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Document;
using base::Json;

class BedrockReader {
public:
    explicit BedrockReader(const packs::Reading& reading)
        : reading_(reading), stack_(reading.stack), content_(reading.content) {}

    void read() {
        for (const FileRef ref : stack_.documents(blocks_table)) {
            with_document(ref, [&](const Document& file) {
                for (const Json& entry : file.members(&file.root))
                    base::attempt(reading_.diagnostics,
                                  [&] { read_entry(file, entry, stack_.packs[ref.pack].is_fallback); });
            });
        }
        for (std::uint32_t pack = 0; pack < stack_.packs.size(); ++pack) {
            for (FileRef ref{pack, 0}; !stack_.packs[pack].is_fallback && ref.file < stack_.packs[pack].files.size();
                 ++ref.file) {
                if (stack_.file(ref).role == PackFile::Role::document &&
                    stack_.file(ref).name.starts_with(behaviour_prefix))
                    with_document(ref, [&](const Document& file) { read_behaviour(file); });
            }
        }
        std::vector<const Entry*> shaped;
        for (auto& [key, entry] : entries_) {
            if (!entry.is_wanted ||
                std::ranges::none_of(entry.faces, [](const Key& face) { return face.position.text != nullptr; }))
                continue;
            add_block(key, entry);
            if (!entry.geometry.name.empty()) shaped.push_back(&entry);
        }
        if (shaped.empty()) return;
        reading_.diagnostics.add(
            base::Code::custom_geometry, shaped[0]->geometry.position.place(),
            base::format(
                "geometry is not read, so {} only faces and the geometry's name; let the engine draw the shape",
                shaped.size() == 1 ? "this block keeps"
                                   : base::format("this block and {} more keep", shaped.size() - 1)));
    }

private:
    struct Key {
        std::string name{};
        base::TextPosition position{};
        std::optional<content::AlphaRequest> alpha{};
    };

    struct Entry {
        std::array<Key, 6> faces;
        std::map<std::string, Key> others;  ///< by instance: those of a geometry's own, and of permutations
        Key geometry;
        bool is_wanted = false;  ///< a pack other than the fallback has it
    };

    void with_document(FileRef ref, const std::function<void(const Document&)>& read_it) {
        reading_.consulted.push_back(ref);
        base::attempt(reading_.diagnostics, [&] { read_it(read_document(stack_, ref, base::Code::bad_model)); });
    }

    static Key key_at(const Document& file, const Json& json) {
        return {content::canonical_name(file.string(json)), file.position(json)};
    }

    static const Json* for_side(const Json& faces, std::size_t side, const char* otherwise) {
        const Json* const own = faces.get(content::side_names[side]);
        const Json* const beside = side / 2 != 1 ? faces.get("side") : nullptr;
        return own != nullptr ? own : beside != nullptr ? beside : faces.get(otherwise);
    }

    void read_entry(const Document& file, const Json& json, bool is_fallback) {
        if (!json.is(Json::Kind::object)) return;  // format_version
        Entry& entry = entries_[content::with_namespace(json.key)];
        entry.is_wanted |= !is_fallback;
        const Json* const textures = json.get("textures");
        for (std::size_t side = 0; textures != nullptr && side < entry.faces.size(); ++side) {
            const Json* const key = textures->is(Json::Kind::object) ? for_side(*textures, side, "side") : textures;
            if (key == nullptr)
                file.refuse(*textures, base::format("these textures have none for {}; add that, or \"side\"",
                                                    content::side_names[side]));
            entry.faces[side] = key_at(file, *key);
        }
    }

    /// An instance may be the name of another.
    Key read_instance(const Document& file, const Json& instances, const Json* instance) {
        for (std::size_t links = 0; instance->is(Json::Kind::string); ++links) {
            const Json* const named = links < 64 ? instances.get(instance->text) : nullptr;
            if (named == nullptr)
                file.refuse(*instance, base::format("{} leads to no material instance; name one that has a texture",
                                                    base::quote(instance->text)));
            instance = named;
        }
        Key key = key_at(file, file.need(*instance, "texture"));
        const std::string method =
            instance->get("render_method") != nullptr ? instance->get("render_method")->text : "";
        key.alpha = method.starts_with("blend")        ? content::AlphaRequest::translucent
                    : method.starts_with("alpha_test") ? content::AlphaRequest::cutout
                                                       : content::AlphaRequest::opaque;
        constexpr std::array<std::string_view, 5> methods{"", "opaque", "double_sided", "alpha_test", "blend"};
        if (key.alpha == content::AlphaRequest::opaque && std::ranges::count(methods, method) == 0) {
            reading_.diagnostics.add(
                base::Code::loose_json, file.position(*instance->get("render_method")).place(),
                base::format("{} is no render method, so this is opaque; {}", base::quote(method),
                             base::Speller(method).among(methods).advice("write opaque, alpha_test or blend")));
        }
        return key;
    }

    void read_components(const Document& file, const Json* components, const std::string& prefix, Entry& entry) {
        if (components == nullptr) return;
        const Json* geometry = components->get("minecraft:geometry");
        if (geometry != nullptr && geometry->is(Json::Kind::object)) geometry = &file.need(*geometry, "identifier");
        if (geometry != nullptr && entry.geometry.name.empty() &&
            !geometry->text.starts_with("minecraft:geometry.full_block"))
            entry.geometry = {geometry->text, file.position(*geometry)};

        const Json* const instances = components->get("minecraft:material_instances");
        if (file.members(instances).empty()) return;
        const bool has_faces = entry.faces[0].alpha.has_value();
        for (const Json& instance : instances->items) {
            const bool is_face = instance.key == "*" || instance.key == "side" ||
                                 std::ranges::count(content::side_names, instance.key) != 0;
            if (has_faces || !is_face) entry.others[prefix + instance.key] = read_instance(file, *instances, &instance);
        }
        for (std::size_t side = 0; !has_faces && side < entry.faces.size(); ++side) {
            const Json* const instance = for_side(*instances, side, "*");
            entry.faces[side] =
                read_instance(file, *instances, instance != nullptr ? instance : instances->items.data());
        }
    }

    void read_behaviour(const Document& file) {
        const Json& block = file.need(file.root, "minecraft:block");
        Entry& entry =
            entries_[content::with_namespace(file.string(file.need(file.need(block, "description"), "identifier")))];
        entry.is_wanted = true;
        for (Key& face : entry.faces) face.alpha.reset();
        read_components(file, block.get("components"), "", entry);
        const auto permutations = file.list(block.get("permutations"));
        for (std::size_t index = 0; index < permutations.size(); ++index)
            read_components(file, permutations[index].get("components"), base::format("{}/", index), entry);
    }

    /// The game's keys have no namespace, and an add-on's own block seldom uses one that is nearly its own.
    void report_unknown(const Key& key, const std::string& block) {
        base::Speller speller(key.name);
        for (const Pack& pack :
             std::span(stack_.packs).first(content_.reported.size() < 200 ? stack_.packs.size() : 0)) {
            for (const auto& made : pack.composed) speller.offer(made.second.formula.position.text ? made.first : "");
        }
        const bool is_near_miss = !block.starts_with("minecraft:") && !speller.best().empty();
        if (!has_game(stack_) && key.name.find(':') == std::string::npos && !is_near_miss)
            return reading_.diagnostics.add(key_of_the_game(key.name, key.position));
        reading_.diagnostics.add(base::Code::missing_texture, key.position.place(),
                                 base::format("no pack defines the key {} (block {}); {}", base::quote(key.name), block,
                                              speller.advice("add it to terrain_texture.json")),
                                 key.name);
    }

    content::TextureRef use(const Key& key, const std::string& block) {
        const packs::ComposedTexture* const made = stack_.composed(key.name);
        const bool is_path = made != nullptr && !made->formula.position.text;  // of an image that stands in for the key
        const bool exists = (made != nullptr && !(is_path && has_game(stack_))) || stack_.has_image(key.name) ||
                            reading_.is_configured(key.name);
        if (!exists && content_.reported.insert(key.name).second) report_unknown(key, block);
        if (key.alpha) content_.request_alpha(key.name, *key.alpha);
        for (const content::Variant& variant :
             made != nullptr && key.alpha ? made->variants : std::vector<content::Variant>())
            content_.request_alpha(variant.texture, *key.alpha);
        return content_.refer(
            key.name.starts_with(content::reserved_prefix) ? std::string(content::placeholder_texture) : key.name,
            key.position);
    }

    void add_block(const std::string& key, const Entry& entry) {
        content::Block block;
        block.key = key;
        block.name = key.starts_with("minecraft:") ? key.substr(key.find(':') + 1) : key;
        if (!entry.geometry.name.empty()) block.model = entry.geometry.name;
        for (std::size_t side = 0; side < block.faces.size(); ++side)
            block.faces[side] = entry.faces[side].position.text ? use(entry.faces[side], key) : block.faces[0];
        for (const auto& [name, other] : entry.others) block.slots.push_back({name, use(other, key)});
        content_.blocks.push_back(std::move(block));
    }

    const packs::Reading& reading_;
    const Stack& stack_;
    content::Content& content_;
    std::map<std::string, Entry> entries_;
};

}  // namespace

void read_blocks(const packs::Reading& reading) {
    if (reading.wants_blocks) BedrockReader(reading).read();
}

}  // namespace atlasbake::games::bedrock
