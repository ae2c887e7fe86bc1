#include "config/options.hpp"

#include "base/files.hpp"
#include "base/strings.hpp"
#include "config/values.hpp"
#include "content/names.hpp"

namespace atlasbake::config {
namespace {

using base::Code;
using base::Json;
using base::quote;

/// True if the member has this key in any style: "tileSize", "tile-size" and "TILE_SIZE" are one key.
bool is_key(const Json& member, std::string_view key) {
    const auto plain = [](std::string_view text) {
        std::string word = base::ascii_lower(base::trim(text));
        std::erase_if(word, [](char c) { return c == '-' || c == '_'; });
        return word;
    };
    return !key.empty() && plain(member.key) == plain(key);
}

bool is_comment(const Json& member) {
    return member.key == "$schema" || member.key == "$comment" || member.key.starts_with("//") ||
           member.key.starts_with("__comment");
}

class ConfigReader {
public:
    ConfigReader(const base::Text& text, const Arguments& flags, Options& options, base::Diagnostics& diagnostics)
        : text_(std::make_shared<base::Text>(text)), flags_(flags), options_(options), diagnostics_(diagnostics) {}

    void read() {
        const base::JsonDocument document = base::parse_json(*text_, Code::bad_config);
        if (document.unread)
            refuse(*document.unread, "this follows the closing brace; delete the extra brace before it");
        for_members(document.root, "the config", [&](const Json& member) {
            if (is_key(member, "rules")) {
                for (const Json& rule : one_or_many(member)) base::attempt(diagnostics_, [&] { read_rule(rule); });
            } else if (is_key(member, "aliases")) {
                for_members(member, "\"aliases\"", [&](const Json& alias) { read_alias(alias); });
            } else if (is_key(member, "textures")) {
                for_members(member, "\"textures\"", [&](const Json& texture) { read_texture(texture); });
            } else if (is_key(member, "variants")) {
                for_members(member, "\"variants\"", [&](const Json& list) { read_variants(list); });
            } else if (is_key(member, "severities")) {
                for_members(member, "\"severities\"", [&](const Json& code) { read_severity(code); });
            } else {
                read_option(member);
            }
        });
    }

private:
    [[noreturn]] void refuse(std::size_t offset, const std::string& message) const {
        base::fail(Code::bad_config, text_->place(offset), message);
    }

    template <class Keys>
    [[noreturn]] void refuse_key(const Json& member, std::string_view kind, const Keys& known) const {
        refuse(member.key_offset,
               base::format("{} is not {}; {}", quote(member.key), kind,
                            base::Speller(member.key).among(known).advice("delete it, or look it up in the schema")));
    }

    /// Calls `read_member` for each member of an object. A bad one is reported, and the rest are still read.
    template <class Read>
    void for_members(const Json& object, std::string_view what, const Read& read_member) {
        if (!object.is(Json::Kind::object))
            refuse(object.offset, base::format("{} is not an object; put its settings in {{ }}", what));
        for (const Json& member : object.items) {
            if (member.is(Json::Kind::null) || is_comment(member)) continue;
            base::attempt(diagnostics_, [&] {
                try {
                    read_member(member);
                } catch (const BadValue& error) {
                    refuse(member.offset,
                           base::format("{}{}; {}", quote(member.key),
                                        member.text.empty() ? " has a wrong value" : " cannot be " + quote(member.text),
                                        error.what()));
                }
            });
        }
    }

    static std::span<const Json> one_or_many(const Json& json) {
        return json.is(Json::Kind::array) ? std::span<const Json>(json.items) : std::span(&json, 1);
    }

    static const std::string& scalar(const Json& json) {
        if (json.is(Json::Kind::array) || json.is(Json::Kind::object) || json.is(Json::Kind::null))
            throw BadValue("give a single value");
        if (json.text.find('\0') != std::string::npos) throw BadValue("leave out the NUL character");
        return json.text;
    }

    static std::vector<std::string> scalars(const Json& json) {
        std::vector<std::string> values;
        for (const Json& item : one_or_many(json)) values.push_back(scalar(item));
        return values;
    }

    bool overridden(const OptionSpec& spec) const {
        const bool opposed = (spec.flag == "strict" && flags_.contains("lenient")) ||
                             (spec.flag == "lenient" && flags_.contains("strict"));
        // A flag for layers also sets aside the file's gutter, which only a grid has.
        const bool moot = spec.flag == "gutter" && flags_.contains("layout") && options_.layout == LayoutKind::layers;
        return opposed || moot || flags_.contains(spec.flag);
    }

    void read_option(const Json& member) {
        std::vector<std::string> known{"rules", "aliases", "textures", "variants", "severities"};
        for (const OptionSpec& spec : option_specs()) {
            if (spec.has(OptionSpec::flag_only)) continue;
            known.push_back(spec.key());
            if (!is_key(member, spec.member) && !is_key(member, spec.flag)) continue;

            Options checked_only;
            if (member.is(Json::Kind::object) && spec.value.starts_with("NAME=")) {
                return for_members(member, "", [&](const Json& named) {
                    spec.set(overridden(spec) ? checked_only : options_, named.key + '=' + scalar(named));
                });
            }
            for (std::string& value :
                 spec.has(OptionSpec::repeatable) ? scalars(member) : std::vector{scalar(member)}) {
                if (spec.has(OptionSpec::is_path) && !value.empty()) {
                    value = base::join_path(base::parent_of(text_->file().file), base::replace_all(value, "\\", "/"));
                }
                spec.set(overridden(spec) ? checked_only : options_, value);
            }
            return;
        }
        refuse_key(member, "an option", known);
    }

    void read_alias(const Json& alias) {
        auto& names = options_.aliases[content::canonical_name(alias.key)];
        for (const Json& name : one_or_many(alias)) names.push_back(read_name(name));
    }

    std::string read_name(const Json& json) {
        std::string name = content::name_or_expression(scalar(json));
        if (content::is_expression(name))
            options_.textures.try_emplace(name, content::Expression{name, {text_, json.offset}});
        return name;
    }

    void read_texture(const Json& member) {
        const std::string name = content::canonical_name(member.key);
        if (name.empty() || name.starts_with(content::reserved_prefix) || content::is_expression(name))
            refuse(member.key_offset, R"(this cannot name a texture; write one such as "grass_side": "dirt^grass")");
        options_.textures[name] = {scalar(member), {text_, member.offset}};
    }

    void read_variants(const Json& list) {
        if (one_or_many(list).empty() || list.items.size() > content::max_variants)
            throw BadValue(base::format("list 1 to {} textures", content::max_variants));
        std::vector<content::Variant> variants;
        for (const Json& item : one_or_many(list)) {
            content::Variant variant{item.is(Json::Kind::object) ? "" : read_name(item), 1, {text_, item.offset}};
            if (item.is(Json::Kind::object)) {
                for_members(item, "", [&](const Json& member) {
                    if (is_key(member, "texture")) {
                        variant.texture = read_name(member);
                    } else if (is_key(member, "weight")) {
                        variant.weight = parse_count(scalar(member), 1, content::max_weight);
                    } else {
                        refuse_key(member, "part of a variant", std::array{"texture", "weight"});
                    }
                });
            }
            if (variant.texture.empty() || variant.texture.starts_with(content::reserved_prefix))
                refuse(item.offset, R"(this variant has no texture; write {"texture": "stone", "weight": 2})");
            variants.push_back(std::move(variant));
        }
        options_.variants[content::name_or_expression(list.key)] = std::move(variants);
    }

    std::shared_ptr<const content::Timing> read_timing(const Json& json) {
        constexpr std::array keys{"frametime", "frames", "interpolate", "width", "height"};
        for (const Json& member : json.items) {
            const bool known = std::find(keys.begin(), keys.end(), base::ascii_lower(member.key)) != keys.end();
            if (!known && !is_comment(member)) refuse_key(member, "part of an animation", keys);
        }
        return std::make_shared<content::Timing>(content::parse_timing(json, text_, Code::bad_config, diagnostics_));
    }

    Setting read_setting(const Json& member) {
        std::vector<std::string_view> keys = setting_keys();
        const auto key = std::ranges::find_if(keys, [&](std::string_view known) { return is_key(member, known); });
        if (key == keys.end()) {
            keys.insert(keys.end(), {"match", "pack"});
            refuse_key(member, "part of a rule", keys);
        }
        const bool timed = *key == "animation" && member.is(Json::Kind::object);
        Setting setting{std::string(*key), timed ? "" : scalar(member), timed ? read_timing(member) : nullptr};
        TextureSettings trial;
        apply(setting, trial);
        return setting;
    }

    void read_rule(const Json& json) {
        Rule rule;
        std::vector<std::string> settings;
        const std::size_t problems = diagnostics_.size();
        for_members(json, "this rule", [&](const Json& member) {
            if (is_key(member, "match")) {
                for (const std::string& glob : scalars(member)) rule.textures.push_back(glob);
            } else if (is_key(member, "pack")) {
                rule.packs = scalars(member);
                for (std::string& glob : rule.packs) {
                    if (glob.ends_with(".zip") || glob.ends_with(".jar") || glob.ends_with(".mcpack") ||
                        glob.ends_with(".mcaddon"))
                        glob.resize(glob.rfind('.'));
                }
            } else {
                rule.settings.push_back(read_setting(member));
                settings.push_back(base::ascii_lower(
                    member.text.empty() ? member.key : base::format("{} {}", member.key, member.text)));
            }
        });
        if (rule.textures.empty() && diagnostics_.size() == problems)
            refuse(json.offset, R"(this rule matches nothing; add "match", such as "*_leaves")");
        rule.description = base::format("rule {}: {}", options_.rules.size() + 1, base::join(settings));
        options_.rules.push_back(std::move(rule));
    }

    void read_severity(const Json& member) {
        std::vector<std::string_view> codes;
        for (const base::CodeInfo& entry : base::catalogue()) codes.push_back(entry.name);
        const auto found =
            std::find_if(codes.begin(), codes.end(), [&](std::string_view name) { return is_key(member, name); });
        if (found == codes.end()) refuse_key(member, "a diagnostic code", codes);
        const auto code = static_cast<Code>(found - codes.begin());
        if (base::info(code).blame != base::Blame::asset) {
            refuse(member.key_offset,
                   base::format("no bake can go on after {}, so it stays an error; delete this", quote(*found)));
        }

        const auto add = [&](const std::string& glob, const Json& severity) {
            constexpr std::array<std::string_view, 4> names{"off", "note", "warning", "error"};
            options_.severities.push_back(
                {code, glob, static_cast<base::Severity>(parse_choice(scalar(severity), names))});
        };
        if (!member.is(Json::Kind::object)) return add("*", member);
        for_members(member, "", [&](const Json& by_glob) { add(by_glob.key, by_glob); });
    }

    std::shared_ptr<const base::Text> text_;
    const Arguments& flags_;
    Options& options_;
    base::Diagnostics& diagnostics_;
};

}  // namespace

void apply_config(const base::Text& text, const Arguments& flags, Options& options, base::Diagnostics& diagnostics) {
    ConfigReader(text, flags, options, diagnostics).read();
}

}  // namespace atlasbake::config
