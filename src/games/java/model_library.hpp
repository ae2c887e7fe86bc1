// Reads each model of a stack once, applies what it inherits, and reports its broken references.
#pragma once

#include "games/java/model.hpp"
#include "packs/game.hpp"

namespace atlasbake::games::java {

inline constexpr std::size_t max_parents = 64;

struct Model {
    const content::Shape* shape = nullptr;
    bool is_placeholder = false;
    bool occlusion = true;
    std::optional<content::AlphaRequest> alpha{};
    std::vector<Reference> textures{};    ///< one for each slot of the shape, under our names
    std::optional<Reference> particle{};  ///< set only if that texture exists
};

class ModelLibrary {
public:
    explicit ModelLibrary(const packs::Reading& reading);

    /// `user` starts the chain in messages, as in "blockstate ns:stove". A template may leave variables open.
    const Model& model(const Reference& reference, const std::string& user, bool is_template = false);
    /// Throws if it is no JSON object.
    JavaFile read(FileRef file);
    /// Returns null if no pack has the file, or if it is broken.
    const ModelFile* file(const std::string& location);

    bool has_game() const { return spaces_.contains("minecraft"); }
    bool is_used(const std::string& location) const { return used_.contains(location); }

private:
    /// Lists the model and its ancestors in `line`. Returns false if one of them is missing.
    bool trace(const Reference& reference, std::string& chain, std::vector<const ModelFile*>& line);
    /// Returns our name for the texture, or nothing if it is missing. `matters` is false for one that is not drawn.
    std::optional<std::string> find_texture(const Reference& reference, const std::string& chain, bool matters);
    void report_missing(base::Code code, const Reference& reference, const std::string& chain, bool matters);
    bool first_at(const base::TextPosition& position) {
        return told_.emplace(position.text.get(), position.offset).second;
    }

    const packs::Reading& reading_;
    const Stack& stack_;
    std::set<std::string, std::less<>> spaces_;  ///< the namespaces of which the stack has every file
    std::unordered_map<std::string, std::optional<ModelFile>> files_;
    std::unordered_map<std::string, Model> models_;
    std::set<std::string> used_;
    std::set<std::pair<const base::Text*, std::size_t>> told_;
    std::vector<std::shared_ptr<const base::Text>> texts_;
};

/// Also follows what no block needs: items, and files that nothing names.
void check_other_models(const packs::Reading& reading, ModelLibrary& library);

}  // namespace atlasbake::games::java
