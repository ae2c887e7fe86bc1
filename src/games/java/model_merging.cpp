// Merges a model with its ancestors, and with the inline models and meshes that a mod loader would read.
#include <algorithm>

#include "games/java/model_library.hpp"
#include "games/java/obj.hpp"

namespace atlasbake::games::java {
namespace {

constexpr std::size_t max_inline_models = 256, max_layers = 5;

bool is_shown(const std::vector<const ModelFile*>& files, const std::string& name) {
    const auto owner =
        std::ranges::find_if(files, [&](const ModelFile* file) { return file->visibility.contains(name); });
    return owner == files.end() || (*owner)->visibility.at(name);
}

void append_model(const Model& part, content::Shape& shape, Model& whole) {
    static const content::Shape nothing;
    for (content::Quad quad : (part.shape ? *part.shape : nothing).quads) {
        quad.slot += base::u32(whole.textures.size());
        quad.occlusion &= part.occlusion;
        const auto color = std::ranges::find(part.colors, quad.tint, &content::Tint::index);
        if (color != part.colors.end()) {
            quad.tint = first_color_index + static_cast<std::int32_t>(whole.colors.size());
            whole.colors.emplace_back(*color).index = quad.tint;
        }
        shape.quads.push_back(quad);
    }
    whole.textures.insert(whole.textures.end(), part.textures.begin(), part.textures.end());
    if (!whole.particle) whole.particle = part.particle;
    if (whole.code_loader.empty()) whole.code_loader = part.code_loader;
}

}  // namespace

std::vector<content::TextureRef> refer_to_textures(const Model& model, content::Content& content) {
    std::vector<content::TextureRef> textures;
    for (const Reference& texture : model.textures) {
        textures.push_back(content.refer(texture.target, texture.position));
        if (texture.translucent || model.alpha)
            content.request_alpha(texture.target,
                                  texture.translucent ? content::AlphaRequest::translucent : *model.alpha);
    }
    return textures;
}

const Model& ModelLibrary::model(const Reference& reference, const std::string& user, Use use) {
    if (const auto known = models_.find(reference.target); known != models_.end()) return known->second;
    Lineage lineage{.chain = user, .reference = reference, .use = use};
    lineage.complete = trace(reference, lineage.chain, lineage.files);
    static const Model absent{.is_placeholder = true};
    if (lineage.files.empty()) return absent;  // not cached, so each use of it is reported
    inline_models_ = 0;
    return models_[reference.target] = merge(lineage);
}

Model ModelLibrary::merge(const Lineage& lineage) {
    Model model{.position = lineage.files[0]->position};
    const ModelFile* shape_source = nullptr;
    std::optional<content::Transform> transform;
    for (auto next = lineage.files.rbegin(); next != lineage.files.rend(); ++next) {
        const ModelFile& file = **next;
        if (file.shape || file.loader) shape_source = &file;
        model.occlusion = file.occlusion.value_or(model.occlusion);
        model.front_lit = file.front_lit.value_or(model.front_lit);
        if (file.alpha) model.alpha = file.alpha;
        if (file.transform) transform = file.transform;
        for (std::size_t context = 0; file.display && context < model.display.size(); ++context) {
            if ((*file.display)[context]) model.display[context] = (*file.display)[context];
        }
    }
    std::string last;
    const Reference* const particle = follow("particle", lineage, last);
    model.lacks_particle = particle == nullptr && lineage.complete;
    model.is_entity = lineage.files.back()->builtin == ModelFile::Builtin::entity;
    if (shape_source != nullptr && shape_source->loader) {
        apply_loader(*shape_source->loader, lineage, model);
    } else if (lineage.files.back()->builtin == ModelFile::Builtin::generated) {
        add_layers(lineage, max_layers, model);
    } else if (shape_source != nullptr) {
        add_elements(*shape_source, lineage, model);
    } else if (!lineage.complete && lineage.use != Use::as_template && follow("layer0", lineage, last) != nullptr) {
        // The absent parent of a model with layers is one of the game's flat items.
        add_layers(lineage, max_layers, model);
        model.front_lit = true;
    } else {
        model.is_placeholder = !lineage.complete;
    }
    // The particle comes last, so that a texture that a face shares with it is reported as the face's.
    if (particle != nullptr) {
        if (const auto name = find_texture(*particle, lineage.chain + " -> #particle", false))
            model.particle = {*name, particle->position};
    }
    if (transform && model.shape) {
        content::Shape moved = *model.shape;
        for (content::Quad& quad : moved.quads) {
            quad = content::transformed(quad, *transform);
            quad.is_tilted = true;
        }
        model.shape = std::make_shared<content::Shape>(std::move(moved));
    }
    return model;
}

void ModelLibrary::apply_loader(const Loader& loader, const Lineage& lineage, Model& model) {
    switch (loader.kind) {
    case Loader::Kind::empty: model.shape = std::make_shared<content::Shape>(); return;
    case Loader::Kind::layers: return add_layers(lineage, max_variables, model);
    case Loader::Kind::obj:
        model.is_placeholder = !base::attempt(reading_.diagnostics, [&] { add_obj(loader, lineage, model); });
        return;
    case Loader::Kind::separate_transforms:
        model = inline_model(*loader.children[0].second, lineage);
        if (loader.children.size() > 1)
            model.in_gui = std::make_shared<Model>(inline_model(*loader.children[1].second, lineage));
        return;
    case Loader::Kind::composite: {
        content::Shape shape;
        for (const auto& [name, child] : loader.children) {
            if (is_shown(lineage.files, name)) append_model(inline_model(*child, lineage), shape, model);
        }
        model.shape = std::make_shared<content::Shape>(std::move(shape));
        return;
    }
    case Loader::Kind::code:
        model.is_placeholder = true;
        model.code_loader = loader.name.target;
        if (!is_first_report(loader.name.position)) return;
        reading_.diagnostics.add(base::Code::unknown_shape, loader.name.position.place(),
                                 base::format("the loader {} makes this model in code, so it is baked as a placeholder "
                                              "cube; put a plain model in a pack above",
                                              base::quote(loader.name.target)),
                                 lineage.reference.target);
    }
}

Model ModelLibrary::inline_model(const ModelFile& file, const Lineage& outer) {
    if (++inline_models_ > max_inline_models) {
        base::stop_bake(
            base::Code::bad_model, file.position.place(),
            base::format("this model holds over {} others, or holds itself; simplify it", max_inline_models));
    }
    Lineage lineage{{&file}, &outer, outer.chain, outer.reference, outer.use};
    lineage.complete = !file.parent || trace(*file.parent, lineage.chain, lineage.files);
    return merge(lineage);
}

void ModelLibrary::add_elements(const ModelFile& file, const Lineage& lineage, Model& model) {
    model.shape = file.shape;
    model.colors = file.colors;
    std::string last;
    for (std::uint32_t slot = 0; slot < file.shape->variables.size(); ++slot) {
        const std::string& variable = file.shape->variables[slot];
        const auto has_area = [&](const content::Quad& quad) {
            return quad.slot == slot && !content::finished({quad}).empty();
        };
        const bool is_undefined =
            follow(variable, lineage, last) == nullptr && lineage.complete && lineage.use != Use::as_template;
        // Editors write #missing on the faces that were left unpainted, which is harmless where they have no area.
        const bool is_harmless = is_undefined && std::ranges::none_of(file.shape->quads, has_area);
        if (!is_harmless && !(is_undefined && last == "missing")) {
            model.textures.push_back(texture_of(variable, lineage));
            continue;
        }
        model.textures.push_back({std::string(content::placeholder_texture)});
        if ((is_harmless && !reading_.thorough) || !is_first_report(file.first_faces[slot])) continue;
        reading_.diagnostics.add(
            is_harmless ? base::Severity::note : base::Severity::error, base::Code::bad_model,
            file.first_faces[slot].place(),
            base::format("the variable {} leads to no texture ({}){}; give this face a texture, or delete the face",
                         base::quote('#' + last), lineage.chain, is_harmless ? ", though the face has no area" : ""),
            lineage.reference.target);
    }
}

/// Reports a layer that the game does not draw, since it stops at the first that is absent, and after the fifth.
void ModelLibrary::check_layers(const Lineage& lineage, std::size_t found) {
    const ModelFile& file = *lineage.files[0];
    for (const auto& [variable, texture] : file.textures) {
        const bool is_layer = variable.starts_with("layer");
        if (!is_layer || (found != 0 && base::parse_whole(variable.substr(5)).value_or(0) < found) ||
            !is_first_report(texture.position))
            continue;
        return reading_.diagnostics.add(
            base::Code::model_flaw, texture.position.place(),
            found == max_layers
                ? "the game draws only five layers, so this one is not drawn; merge some"
                : base::format("{0} is not drawn, because there is no layer{1}; rename it to 'layer{1}'",
                               base::quote(variable), found),
            lineage.reference.target);
    }
}

void ModelLibrary::add_layers(const Lineage& lineage, std::size_t most, Model& model) {
    const bool is_drawn = lineage.use == Use::drawn;
    content::Shape shape;
    std::string last;
    for (std::uint32_t layer = 0; layer < most; ++layer) {
        const std::string variable = base::format("layer{}", layer);
        if (follow(variable, lineage, last) == nullptr) break;
        const Reference& texture = model.textures.emplace_back(texture_of(variable, lineage, is_drawn));
        const content::Outline outline = is_drawn ? reading_.outline_of(texture.target) : content::Outline{};
        for (const content::Quad& quad : content::flat_layer(outline, layer, static_cast<std::int32_t>(layer)))
            shape.quads.push_back(quad);
    }
    model.shape = std::make_shared<content::Shape>(std::move(shape));
    model.is_generated = true;
    model.lacks_particle = false;  // the first layer serves as the particle
    if (reading_.thorough && lineage.use != Use::as_template) check_layers(lineage, model.textures.size());
}

void ModelLibrary::add_obj(const Loader& loader, const Lineage& lineage, Model& model) {
    const auto text_of = [&](const std::string& location) {
        const auto file = stack_.document("meshes/" + location);
        if (!file)
            base::fail(base::Code::missing_model, loader.obj.position.place(),
                       base::format("no pack has the file {} ({}); add it below models/, or correct the name",
                                    base::quote(location), lineage.chain));
        reading_.consulted.push_back(*file);
        return stack_.read_text(*file, base::Code::bad_model);
    };
    const auto obj = text_of(loader.obj.target);
    const std::string library =
        loader.materials.empty() ? material_library_of(obj->content(), loader.obj.target) : loader.materials;
    const auto materials = library.empty() ? nullptr : text_of(library);
    model.shape = std::make_shared<content::Shape>(
        parse_obj(*obj, materials ? materials->content() : "", loader,
                  [&](const std::string& name) { return is_shown(lineage.files, name); }));
    for (const std::string& texture : model.shape->variables) {
        if (texture.starts_with('#')) {
            model.textures.push_back(texture_of(texture.substr(1), lineage));
            continue;
        }
        const auto name = find_texture({content::with_namespace(texture), loader.obj.position}, lineage.chain, true);
        model.textures.push_back({name.value_or(std::string(content::placeholder_texture)), loader.obj.position});
    }
}

const Reference* ModelLibrary::follow(std::string_view variable, const Lineage& lineage, std::string& last) {
    for (std::size_t links = 0; links <= max_variables; ++links) {
        last = variable;
        const auto owner = std::ranges::find_if(
            lineage.files, [&](const ModelFile* file) { return file->textures.contains(variable); });
        if (owner == lineage.files.end())
            return lineage.outer != nullptr ? follow(variable, *lineage.outer, last) : nullptr;
        const Reference& value = (*owner)->textures.find(variable)->second;
        if (!value.target.starts_with('#')) return &value;
        variable = std::string_view(value.target).substr(1);
    }
    return nullptr;
}

Reference ModelLibrary::texture_of(std::string_view variable, const Lineage& lineage, bool is_drawn) {
    std::string last;
    if (const Reference* value = follow(variable, lineage, last)) {
        Reference texture = *value;
        const auto name = find_texture(*value, base::format("{} -> #{}", lineage.chain, last), is_drawn);
        texture.atlas = name ? atlas_of(stack_, value->target) : std::nullopt;
        texture.target = name ? *name : content::canonical_name(value->target);
        if (texture.target.starts_with(content::reserved_prefix)) texture.target = content::placeholder_texture;
        return texture;
    }
    if (lineage.complete && lineage.use != Use::as_template) {
        const ModelFile& first = *lineage.files[0];
        base::Speller speller(last);
        for (const auto& named : first.textures) speller.offer(named.first != last ? named.first : "");
        reading_.diagnostics.add(
            base::Code::bad_model, (first.position.text ? first.position : lineage.reference.position).place(),
            base::format("the variable {} leads to no texture ({}); {}", base::quote('#' + last), lineage.chain,
                         speller.best().empty() ? "give it one under \"textures\""
                                                : base::format("is {} meant for it?", base::quote(speller.best()))),
            lineage.reference.target);
    }
    return {std::string(content::placeholder_texture)};
}

}  // namespace atlasbake::games::java
