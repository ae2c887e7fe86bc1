// The models of a stack: each read once, with what it inherits, and with its references judged.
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
    std::vector<Reference> textures{};    ///< by slot, and by our names
    std::optional<Reference> particle{};  ///< if it exists
};

class ModelLibrary {
public:
    explicit ModelLibrary(const packs::Reading& reading);

    /// `user` starts the chain in messages, as in "blockstate ns:stove". A template may leave variables open.
    const Model& model(const Reference& reference, const std::string& user, bool is_template = false);
    /// Throws if it is no JSON object.
    JavaFile read(FileRef file);
    /// Null if no pack has it, or if it is broken.
    const ModelFile* file(const std::string& location);

    bool has_game() const { return spaces_.contains("minecraft"); }
    bool is_used(const std::string& location) const { return used_.contains(location); }

private:
    /// From the model to its oldest ancestor. False if the line breaks off.
    bool trace(const Reference& reference, std::string& chain, std::vector<const ModelFile*>& line);
    /// Our name for the texture, or nothing if it is missing. `matters` is false for one that is not drawn.
    std::optional<std::string> find_texture(const Reference& reference, const std::string& chain, bool matters);
    void report_missing(base::Code code, const Reference& reference, const std::string& chain, bool matters);
    bool first_at(const base::TextPosition& position) {
        return told_.emplace(position.text.get(), position.offset).second;
    }

    const packs::Reading& reading_;
    const Stack& stack_;
    std::set<std::string, std::less<>> spaces_;  ///< those whose every file the stack has
    std::unordered_map<std::string, std::optional<ModelFile>> files_;
    std::unordered_map<std::string, Model> models_;
    std::set<std::string> used_;
    std::set<std::pair<const base::Text*, std::size_t>> told_;
    std::vector<std::shared_ptr<const base::Text>> texts_;
};

/// Also follows what no block needs: items, and files that nothing names.
void check_other_models(const packs::Reading& reading, ModelLibrary& library);

}  // namespace atlasbake::games::java
