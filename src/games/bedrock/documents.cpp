// Opens the JSON files of a pack.
#include "base/strings.hpp"
#include "games/bedrock/bedrock.hpp"

namespace atlasbake::games::bedrock {

base::Document read_document(const Stack& stack, FileRef file, base::Code code) {
    base::Document document{stack.read_text(file, code), code};
    document.root = base::parse_json(*document.text, code).root;
    return document;
}

void with_document(const packs::Reading& reading, FileRef file,
                   const std::function<void(const base::Document&)>& read) {
    reading.consulted.push_back(file);
    base::attempt(reading.diagnostics, [&] { read(read_document(reading.stack, file, base::Code::bad_model)); });
}

std::vector<FileRef> definitions(const Stack& stack, std::string_view prefix) {
    std::vector<FileRef> found;
    for (std::uint32_t index = 0; index < stack.packs.size(); ++index) {
        const Pack& pack = stack.packs[index];
        if (pack.game != &game || pack.is_fallback) continue;
        for (std::uint32_t file = 0; file < pack.files.size(); ++file) {
            if (pack.files[file].role == PackFile::Role::document && pack.files[file].name.starts_with(prefix))
                found.push_back({index, file});
        }
    }
    return found;
}

void report_duplicate(const packs::Reading& reading, FileRef earlier, FileRef later, const std::string& identifier,
                      const base::TextPosition& position) {
    const PackFile& other = reading.stack.file(earlier);
    if (earlier.pack != later.pack || other.rank != reading.stack.file(later).rank) return;
    reading.diagnostics.add(base::Code::loose_json, position.place(),
                            base::format("{} is defined in {} too, and the game uses only one; rename or delete one",
                                         base::quote(identifier), other.path),
                            identifier);
}

}  // namespace atlasbake::games::bedrock
