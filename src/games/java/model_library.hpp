// Reads each model of a stack once, applies what it inherits, and reports its broken references.
#pragma once

#include "games/java/model.hpp"

namespace atlasbake::games::java {

inline constexpr std::size_t max_parents = 64;

/// A model with all that it inherits.
struct Model {
    /// This is null if nothing gives it a shape, not even an empty one.
    std::shared_ptr<const content::Shape> shape{};
    std::vector<Reference> textures{};    ///< one for each slot of the shape, under our names
    std::vector<content::Tint> colors{};  ///< as in ModelFile
    std::optional<Reference> particle{};  ///< set only if that texture exists
    bool occlusion = true;
    std::optional<content::AlphaRequest> alpha{};

    bool is_placeholder = false;  ///< it is drawn as a cube of the placeholder
    std::string code_loader{};    ///< the loader whose code makes it, if any
    bool is_generated = false, is_entity = false;
    bool lacks_particle = false;  ///< it is whole, and yet its particle variable leads nowhere
    base::TextPosition position{};

    Displays display{};
    bool front_lit = false;
    std::shared_ptr<const Model> in_gui{};  ///< another model that stands for it in the inventory
};

/// Returns the model's textures as the content's, and passes on the alpha class that it asks for.
std::vector<content::TextureRef> refer_to_textures(const Model& model, content::Content& content);

class ModelLibrary {
public:
    explicit ModelLibrary(const packs::Reading& reading);

    /// How much a model's mistakes matter. A template is only inherited from, so it may leave variables open.
    enum class Use { drawn, checked, as_template };

    /// Returns a model with all that it inherits. Messages say that `user` needs it, as in "blockstate ns:stove".
    const Model& model(const Reference& reference, const std::string& user, Use use = Use::drawn);
    /// Reads a document, and lists it as consulted. Throws if it is no JSON object.
    JavaFile read(FileRef file);
    /// Returns null if no pack has the file, or if it is broken.
    const ModelFile* file(const std::string& location);

    /// True if the packs have all files of a namespace, so that what they lack exists nowhere.
    bool has_all_of(std::string_view space) const { return spaces_.contains(space); }
    /// Returns every text in the documents that only code can interpret, as a texture's canonical name.
    const std::set<std::string>& mentions() const { return mentions_; }
    base::Diagnostics& diagnostics() const { return reading_.diagnostics; }
    bool is_used(const std::string& location) const { return used_.contains(location); }

private:
    struct Parsed {
        base::Document document{};
        base::Diagnostics diagnostics{};
        std::optional<base::Diagnostic> failure{};
    };

    Parsed parse(FileRef file) const;
    /// Parses the files that are likely to be needed, side by side.
    void parse_ahead(const base::Workers& workers);
    /// Returns the location that a missing one was most likely meant to be, or "" if none is near.
    std::string nearest_location(const Reference& reference, bool is_model) const;

    /// A model and its ancestors, while they are being merged.
    struct Lineage {
        std::vector<const ModelFile*> files{};
        const Lineage* outer = nullptr;  ///< for an inline model, the model that holds it
        std::string chain;               ///< how it was reached, for messages
        const Reference& reference;
        Use use;
        bool complete = true;
    };

    Model merge(const Lineage& lineage);
    void apply_loader(const Loader& loader, const Lineage& lineage, Model& model);
    Model inline_model(const ModelFile& file, const Lineage& outer);
    void add_layers(const Lineage& lineage, std::size_t most, Model& model);
    void add_obj(const Loader& loader, const Lineage& lineage, Model& model);
    /// Follows a variable to its texture, and reports it if there is none.
    Reference texture_of(std::string_view variable, const Lineage& lineage, bool is_drawn = true);
    void add_elements(const ModelFile& file, const Lineage& lineage, Model& model);
    void check_layers(const Lineage& lineage, std::size_t found);
    /// Follows links from variable to variable, and returns null if they end nowhere. `last` gets the last of them.
    static const Reference* follow(std::string_view variable, const Lineage& lineage, std::string& last);

    /// Lists the model and its ancestors in `files`. Returns false if one of them is missing.
    bool trace(const Reference& reference, std::string& chain, std::vector<const ModelFile*>& files);
    /// Reports a cycle of parents once, whichever of its models leads into it. `cycle` ends with the name that it
    /// starts with.
    void report_cycle(std::span<const Reference* const> cycle, const std::string& chain);
    /// Returns our name for the texture, or nothing if it is missing. `is_drawn` is false for one that is not drawn.
    std::optional<std::string> find_texture(const Reference& reference, const std::string& chain, bool is_drawn);
    void report_missing(base::Code code, const Reference& reference, const std::string& chain, bool is_drawn);
    bool is_first_report(const base::TextPosition& position) {
        return reported_.emplace(position.text.get(), position.offset).second;
    }

    const packs::Reading& reading_;
    const Stack& stack_;
    std::set<std::string, std::less<>> spaces_;  ///< the namespaces of which the stack has every file
    std::unordered_map<std::string, std::optional<ModelFile>> files_;
    std::unordered_map<std::string, Model> models_;
    std::size_t inline_models_ = 0;  ///< how many the current model has merged so far
    std::set<std::string> used_, mentions_;
    std::map<FileRef, Parsed> parsed_;
    std::set<std::pair<const base::Text*, std::size_t>> reported_;
    std::vector<std::shared_ptr<const base::Text>> texts_;
};

/// Returns the winning document at each location below a folder such as "items/".
std::map<std::string, FileRef> documents_in(const Stack& stack, std::string_view folder);

void read_items(const packs::Reading& reading, ModelLibrary& library);

/// Follows what no block needs, to find mistakes: items, and files that nothing names.
void check_other_models(const packs::Reading& reading, ModelLibrary& library);

}  // namespace atlasbake::games::java
