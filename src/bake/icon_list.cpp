#include "bake/icon_list.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/globs.hpp"
#include "base/strings.hpp"
#include "content/states.hpp"

namespace atlasbake::bake {
namespace {

using content::StateKind;

/// The item and the block that share one key. Either may be null.
struct Subject {
    const content::Item* item = nullptr;
    const content::Block* block = nullptr;
};

/// Returns the items and blocks by key. A definition's block that has no key goes by its name, and by its id too if
/// that name is taken.
std::map<std::string, Subject> subjects_of(const content::Content& content) {
    std::map<std::string, Subject> subjects;
    for (const content::Item& item : content.items) subjects[item.key].item = &item;
    for (const content::Block& block : content.blocks) {
        std::string key = !block.key.empty() ? block.key : !block.name.empty() ? block.name : std::to_string(block.id);
        while (subjects[key].block != nullptr) key += base::format("~{}", block.id);
        subjects[key].block = &block;
    }
    return subjects;
}

/// One value of --only, split into a glob and an optional state.
struct OnlyPattern {
    std::string_view glob;
    std::optional<std::string_view> state{};  ///< what stands in its brackets

    explicit OnlyPattern(std::string_view text) : glob(text) {
        const std::size_t open = text.rfind('[');
        if (open == std::string_view::npos || !text.ends_with(']')) return;
        // Brackets also hold a glob's set of characters, but that is never empty and has no use for an equals sign.
        const std::string_view inner = text.substr(open + 1, text.size() - open - 2);
        if (!inner.empty() && inner.find('=') == std::string_view::npos) return;
        glob = text.substr(0, open);
        state = inner;
    }

    bool matches(std::string_view key) const {
        return glob == key || base::glob_matches(glob, key) || base::glob_matches(glob, key.substr(key.find(':') + 1));
    }
};

class IconLister {
public:
    IconLister(const catalog::Catalog& catalog, const textures::Evaluated& evaluated, base::Diagnostics& diagnostics)
        : catalog_(catalog), meshes_(catalog.content.meshes), evaluated_(evaluated), diagnostics_(diagnostics) {}

    void add(const std::string& key, const Subject& subject, std::optional<std::string_view> state = {}) {
        const std::string name = state ? base::format("{}[{}]", key, *state) : key;
        if (!seen_.insert(name).second) return;
        if (subject.item != nullptr && !state) return add_item(*subject.item);
        add_block({name}, *subject.block, state.value_or(""), state ? base::Severity::warning : base::Severity::note);
    }

    std::vector<Icon> icons;

private:
    void add_item(const content::Item& item) {
        Icon icon{item.key, {}, item.display[0].value_or(content::Display{}), item.front_lit, true};
        if (item.kind == StateKind::code) return leave_out(icon, base::Severity::warning, item.why_code);
        if (item.kind != StateKind::empty) icon.meshes = {item.mesh};
        icon.is_invisible = item.kind == StateKind::empty;
        keep(std::move(icon), base::Severity::warning);
    }

    void add_block(Icon icon, const content::Block& block, std::string_view state, base::Severity severity) {
        const std::vector<const content::Part*> parts = content::drawn_parts(block, state);
        bool is_code = parts.empty() && !block.why_code.empty();
        icon.is_invisible = true;
        for (const content::Part* part : parts) {
            is_code |= part->kind == StateKind::code;
            icon.is_invisible &= part->kind == StateKind::empty;
            if (part->kind != StateKind::code) icon.meshes.push_back(part->choices[0].mesh);
        }
        if (is_code && icon.meshes.empty()) return leave_out(icon, severity, block.why_code);
        if (parts.empty())
            return leave_out(icon, severity, "no model is for this state",
                             "name another state, with the values that inspect lists");
        keep(std::move(icon), severity);
    }

    /// Keeps an icon unless it would show no texture. A thing that is meant to be invisible, like air, gets a clear
    /// icon.
    void keep(Icon icon, base::Severity severity) {
        bool has_texture = false;
        std::string missing;
        for (const std::uint32_t index : icon.meshes) {
            const content::Mesh& mesh = meshes_.meshes[index];
            for (const content::Quad& quad : meshes_.shapes[mesh.shape]) {
                const content::TextureRef& texture = mesh.textures[quad.slot];
                const bool exists = evaluated_.textures[catalog_.index_of(texture)].steps[0].frames[0] != nullptr;
                has_texture |= exists;
                if (exists || !missing.empty()) continue;
                const std::string& name = catalog_.content.names[texture.name];
                missing = name == content::placeholder_texture
                              ? "its model or a texture of it is missing"
                              : base::format("its texture {} is missing or broken", base::quote(name));
            }
        }
        constexpr std::string_view cure = "mend that, or give the game or mod that has it with --fallback";
        if (!has_texture && !missing.empty()) return leave_out(icon, severity, missing, cure);
        if (!has_texture && !icon.is_invisible) return leave_out(icon, severity, "its model has no faces");
        if (!missing.empty()) report(icon, severity, "shows the placeholder", missing, cure);
        icons.push_back(std::move(icon));
    }

    void leave_out(const Icon& icon, base::Severity severity, std::string_view cause,
                   std::string_view cure = "to get one, give it a plain model or icon in a pack above") {
        report(icon, severity, "has no icon", cause.empty() ? "only code can draw it" : cause, cure);
    }

    void report(const Icon& icon, base::Severity severity, std::string_view what, std::string_view cause,
                std::string_view cure) {
        diagnostics_.add(severity, base::Code::no_icon, base::Place{},
                         base::format("the {} {} {}, because {}; {}", icon.is_item ? "item" : "block",
                                      base::quote(icon.key), what, cause, cure),
                         icon.key);
    }

    const catalog::Catalog& catalog_;
    const content::Meshes& meshes_;
    const textures::Evaluated& evaluated_;
    base::Diagnostics& diagnostics_;
    std::set<std::string> seen_;
};

}  // namespace

std::vector<Icon> list_icons(const catalog::Catalog& catalog, const textures::Evaluated& evaluated,
                             const std::vector<std::string>& wanted, base::Diagnostics& diagnostics) {
    const std::map<std::string, Subject> subjects = subjects_of(catalog.content);
    IconLister lister(catalog, evaluated, diagnostics);
    if (subjects.empty()) {
        diagnostics.add(base::Code::empty_atlas, base::Place{},
                        "there is no item or block to draw; give a definition, or a game or mod with -p");
        return {};
    }
    for (const std::string& text : wanted.empty() ? std::vector<std::string>{"*"} : wanted) {
        const OnlyPattern pattern(text);
        const auto can_be_meant = [&](const Subject& subject) { return !pattern.state || subject.block != nullptr; };
        bool matched = false;
        for (const auto& [key, subject] : subjects) {
            if (!can_be_meant(subject) || !pattern.matches(key)) continue;
            matched = true;
            lister.add(key, subject, pattern.state);
        }
        if (matched) continue;
        base::Speller speller(pattern.glob);
        const bool has_namespace = pattern.glob.find(':') != std::string_view::npos;
        for (const auto& [key, subject] : subjects) {
            if (can_be_meant(subject)) speller.offer(has_namespace ? key : key.substr(key.find(':') + 1));
        }
        diagnostics.add(
            base::Code::bad_usage, base::Place{},
            base::format("--only {} matches no {}; {}", base::quote(text), pattern.state ? "block" : "item or block",
                         speller.advice("give a key such as mod:name, or a glob")));
    }
    std::ranges::sort(lister.icons, {}, &Icon::key);
    return std::move(lister.icons);
}

std::optional<base::Diagnostic> check_picture(const Icon& icon, const image::Image& picture) {
    if (icon.is_invisible || std::ranges::any_of(picture.texels(), image::alpha_of)) return std::nullopt;
    // It is only a note, since a pack may hide an item on purpose.
    return base::Diagnostic(
        base::Severity::note, base::Code::no_icon, {},
        base::format("the {} {} has a clear icon, because its faces show only transparent texels or are turned away; "
                     "if that is not meant, check its textures, UVs and gui pose",
                     icon.is_item ? "item" : "block", base::quote(icon.key)),
        icon.key);
}

}  // namespace atlasbake::bake
