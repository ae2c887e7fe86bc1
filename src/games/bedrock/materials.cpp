#include "games/bedrock/materials.hpp"

#include <array>

#include "base/strings.hpp"

namespace atlasbake::games::bedrock {
namespace {

using base::Document;
using base::Json;
using content::AlphaRequest;
using content::TintKind;

struct RenderMethod {
    std::string_view name;
    AlphaRequest alpha;
    bool two_sided;
};

constexpr std::array<RenderMethod, 8> render_methods{{
    {"opaque", AlphaRequest::opaque, false},
    {"double_sided", AlphaRequest::opaque, true},
    {"blend", AlphaRequest::translucent, false},
    {"blend_to_opaque", AlphaRequest::translucent, false},
    {"alpha_test", AlphaRequest::cutout, true},
    {"alpha_test_to_opaque", AlphaRequest::cutout, true},
    {"alpha_test_single_sided", AlphaRequest::cutout, false},
    {"alpha_test_single_sided_to_opaque", AlphaRequest::cutout, false},
}};

struct TintMethod {
    std::string_view name;
    std::optional<content::Tint> tint;
};

constexpr std::array<TintMethod, 7> tint_methods{{
    {"none", std::nullopt},
    {"grass", content::plains_tint(TintKind::grass)},
    {"default_foliage", content::plains_tint(TintKind::foliage)},
    {"dry_foliage", content::plains_tint(TintKind::dry_foliage)},
    {"water", content::plains_tint(TintKind::water)},
    {"birch_foliage", content::Tint{0, TintKind::constant, content::rgb(0x80A755)}},
    {"evergreen_foliage", content::Tint{0, TintKind::constant, content::rgb(0x619961)}},
}};

/// Returns the method of this name. If `name` is null or misspelt, returns the first, which is the default.
template <class Methods>
auto method_named(const Methods& methods, const Document& file, const Json* name, base::Diagnostics& diagnostics) {
    if (name == nullptr) return methods[0];
    std::vector<std::string_view> names;
    for (const auto& method : methods) {
        if (method.name == base::ascii_lower(name->text)) return method;
        names.push_back(method.name);
    }
    diagnostics.add(
        base::Code::loose_json, file.position(*name).place(),
        base::format("{} is no {}, so this is {}; {}", base::quote(name->text), base::replace_all(name->key, "_", " "),
                     names[0], base::Speller(name->text).among(names).advice("write one of " + base::join(names))));
    return methods[0];
}

/// Follows an instance that is only the name of another, until it reaches one that is written out.
const Json& resolve_instance(const Document& file, const Json& instances, const Json* instance) {
    for (std::size_t links = 0; instance->is(Json::Kind::string); ++links) {
        const Json* const named = links < 64 ? instances.get(instance->text) : nullptr;
        if (named == nullptr)
            file.refuse(*instance, base::format("{} leads to no material instance; name one that has a texture",
                                                base::quote(instance->text)));
        instance = named;
    }
    return *instance;
}

Material read_material(const Document& file, const Json& json, base::Diagnostics& diagnostics) {
    const RenderMethod method = method_named(render_methods, file, json.get("render_method"), diagnostics);
    Material material{key_at(file, file.need(json, "texture")), method.two_sided,
                      method_named(tint_methods, file, json.get("tint_method"), diagnostics).tint};
    material.texture.alpha = method.alpha;
    if (const Json* dimming = json.get("face_dimming")) material.shade = file.boolean(dimming, true);
    if (const Json* occlusion = json.get("ambient_occlusion"))
        material.occlusion = occlusion->number() ? occlusion->number() > 0.0 : file.boolean(occlusion, true);
    return material;
}

}  // namespace

const Material* Materials::for_face(std::string_view instance, std::uint32_t side) const {
    for (const std::string_view name :
         std::array<std::string_view, 4>{instance, content::side_names[side], side / 2 != 1 ? "side" : "", "*"}) {
        if (const auto found = by_name.find(name); found != by_name.end() && !name.empty()) return &found->second;
    }
    return nullptr;
}

Materials read_materials(const Document& file, const Json& instances, base::Diagnostics& diagnostics) {
    constexpr std::size_t max_instances = 256;
    if (file.members(&instances).size() > max_instances)
        file.refuse_size(instances, base::format("this has over {} material instances; keep fewer", max_instances));
    Materials materials{{}, file.position(instances)};
    for (const Json& instance : instances.items)
        materials.by_name[instance.key] =
            read_material(file, resolve_instance(file, instances, &instance), diagnostics);
    return materials;
}

Materials read_face_keys(const Document& file, const Json& textures) {
    Materials materials{{}, file.position(textures)};
    for (const std::string_view side : content::side_names) {
        const Json* key = textures.is(Json::Kind::object) ? textures.get(side) : &textures;
        if (key == nullptr) key = textures.get("side");
        if (key == nullptr)
            file.refuse(textures, base::format("these textures have none for {}; add that, or \"side\"", side));
        materials.by_name[std::string(side)] = {key_at(file, *key)};
    }
    return materials;
}

}  // namespace atlasbake::games::bedrock
