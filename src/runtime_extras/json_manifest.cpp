#include "runtime_extras/json_manifest.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "runtime/file.hpp"
#include "runtime/manifest_builder.hpp"
#include "runtime/vocabulary.hpp"

namespace atlasbake::detail {
namespace {

using Json = nlohmann::json;

/// Reads the members of one object without throwing. The first one that is wrong is left in `fault`.
class Fields {
public:
    Fields(const Json* json, const char*& fault) : json_(json), fault_(fault) {}

    bool has(const char* key) const { return find(key) != nullptr; }
    Fields object(const char* key) const { return {typed(key, &Json::is_object), fault_}; }

    std::uint32_t number(const char* key) const {
        if (!has(key)) reject(key);
        return number_or(key, 0);
    }

    std::uint32_t number_or(const char* key, std::uint32_t otherwise) const {
        const Json* value = typed(key, &Json::is_number_unsigned);
        if (value != nullptr && value->get<std::uint64_t>() > UINT32_MAX) reject(key);
        return value != nullptr ? value->get<std::uint32_t>() : otherwise;
    }

    double real_or(const char* key, double otherwise) const {
        const Json* value = typed(key, &Json::is_number);
        return value != nullptr ? value->get<double>() : otherwise;
    }

    bool flag(const char* key) const {
        const Json* value = typed(key, &Json::is_boolean);
        return value != nullptr && value->get<bool>();
    }

    std::string_view text(const char* key) const { return Fields(typed(key, &Json::is_string), fault_).as_text(); }

    std::string_view as_text() const {
        return json_ != nullptr && json_->is_string() ? json_->get_ref<const std::string&>() : std::string_view();
    }

    std::uint64_t hash(const char* key) const {
        const std::string_view digits = text(key);
        std::uint64_t value = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
        return value;
    }

    Color color(const char* key) const {
        const Json* list = typed(key, &Json::is_array);
        const auto channel = [&](std::size_t index) -> std::uint8_t {
            if (index < list->size() && (*list)[index].is_number_unsigned()) return (*list)[index].get<std::uint8_t>();
            reject(key);
            return 0;
        };
        return list != nullptr ? Color{channel(0), channel(1), channel(2), channel(3)} : Color{};
    }

    /// A word of a later release becomes a value past the enum's end, for the binary reader to skip or refuse.
    template <class Enum>
    Enum word(const char* key) const {
        if (!has(key)) reject(key);
        return from_word<Enum>(text(key)).value_or(static_cast<Enum>(UINT32_MAX));
    }

    std::vector<Fields> list(const char* key) const {
        std::vector<Fields> items;
        if (const Json* array = typed(key, &Json::is_array)) {
            for (const Json& item : *array) items.emplace_back(&item, fault_);
        }
        return items;
    }

private:
    void reject(const char* key) const {
        if (fault_ == nullptr) fault_ = key;
    }

    const Json* find(const char* key) const {
        if (json_ == nullptr) return nullptr;
        const auto found = json_->find(key);
        return found == json_->end() || found->is_null() ? nullptr : &*found;
    }

    const Json* typed(const char* key, bool (Json::*is_type)() const noexcept) const {
        const Json* value = find(key);
        if (value == nullptr || (value->*is_type)()) return value;
        reject(key);
        return nullptr;
    }

    const Json* json_;
    const char*& fault_;
};

Layout read_layout(const Fields& json) {
    return {json.word<LayoutKind>("kind"),
            json.number("tileWidth"),
            json.number("tileHeight"),
            json.number("gutter"),
            json.word<Edge>("edge"),
            json.number("columns"),
            json.number("rows"),
            json.number("pages"),
            json.number("tiles"),
            json.number("levels"),
            json.word<Origin>("origin"),
            json.real_or("alphaCutoff", 0.5),
            json.number_or("requestedTileWidth", json.number("tileWidth")),
            json.number_or("requestedTileHeight", json.number("tileHeight")),
            json.hash("hash")};
}

void add_texture(ManifestBuilder& builder, const Fields& json, const Layout& layout) {
    const Fields source = json.object("source");
    const Fields animation = json.object("animation");
    Texture texture;
    texture.name = json.text("name");
    texture.tile = json.number("tile");
    texture.alpha = json.word<Alpha>("alpha");
    texture.alpha_cutoff = json.real_or("alphaCutoff", layout.alpha_cutoff);
    texture.mean_color = json.color("meanColor");
    texture.uses = json.number_or("uses", 0);
    texture.pack = source.number_or("pack", no_pack);
    texture.path = source.text("path");
    texture.interpolate = animation.flag("interpolate");
    texture.animation_map_texel = animation.color("mapTexel");
    texture.pixel_hash = json.hash("pixelHash");
    builder.add_texture(texture);
    for (const Fields& step : animation.list("steps")) builder.add_step({step.number("tile"), step.number("ticks")});
    for (const Fields& detail : json.list("details")) {
        builder.add_detail({detail.text("kind"), detail.number_or("pack", no_pack), detail.text("text")});
    }
}

void add_block(ManifestBuilder& builder, const Fields& json) {
    Block block{
        0, json.number("id"), json.text("name"), json.text("key"), json.text("model"), {}, json.number_or("all", 0), 0};
    for (std::size_t face = 0; face < block.faces.size(); ++face) {
        block.faces[face] = json.object("faces").number(word_of(static_cast<Face>(face)).data());
    }
    builder.add_block(block);
    for (const Fields& property : json.list("properties"))
        builder.add_property({property.text("key"), property.text("value")});
}

Message read_message(const Fields& json) {
    return {json.text("code"), json.text("message"), json.text("file"), json.number_or("line", 0),
            json.number_or("texture", 0)};
}

}  // namespace

Result<std::vector<std::uint8_t>> json_to_binary_manifest(Bytes text) {
    const char* const first = static_cast<const char*>(text.data);  // libc++ has no traits for unsigned char
    const Json document = Json::parse(first, first + text.size, nullptr, false);
    const char* fault = nullptr;
    const Fields root(&document, fault);
    if (document.is_discarded()) {
        return make_error(ErrorCode::malformed, {"the manifest is cut off or not valid JSON; bake it again"});
    }
    if (root.text("format") != "atlasbake") {
        return make_error(ErrorCode::malformed,
                          {"this JSON is not an atlasbake manifest; give STEM.json or STEM.atlas of a bake"});
    }
    if (root.number("version") > manifest_version) return newer_version_error(root.number("version"));

    const Layout layout = read_layout(root.object("layout"));
    ManifestBuilder builder(layout, root.hash("contentId"), root.text("animationMap"));
    for (const Fields& image : root.list("images")) {
        builder.add_image({image.word<Map>("map"), image.word<Container>("container"), image.word<Encoding>("encoding"),
                           image.flag("zstd"), 0});
        for (const Fields& file : image.list("files")) builder.add_file(file.as_text());
    }
    for (const Fields& pack : root.list("packs")) {
        builder.add_pack({pack.text("name"), pack.text("kind"), pack.number_or("resolution", 0), 0, 0});
    }
    for (const Fields& texture : root.list("textures")) add_texture(builder, texture, layout);
    for (const Fields& block : root.list("blocks")) add_block(builder, block);
    for (const Fields& notice : root.list("notices")) builder.add_notice(read_message(notice));
    for (const Fields& problem : root.list("problems")) builder.add_problem(read_message(problem));
    if (fault != nullptr) {
        return make_error(ErrorCode::malformed,
                          {"a \"", fault, "\" in the manifest is missing or of the wrong type; bake it again"});
    }
    return builder.finish();
}

}  // namespace atlasbake::detail
