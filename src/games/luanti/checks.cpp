// Reports the files that Luanti would skip, or would choose among by chance.
#include <algorithm>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "games/luanti/luanti.hpp"

namespace atlasbake::games::luanti {
namespace {

using base::Code;
using base::quote;

/// After this many names that override nothing, no more spellings are looked for.
constexpr std::size_t max_suggestions = 200;

void check_luanti_names(const Pack& pack, base::Diagnostics& diagnostics) {
    for (const PackFile& file : pack.files) {
        if (file.role != PackFile::Role::image) continue;
        const std::string name(base::file_name(file.path));
        std::string correct = content::with_only_letters(name, "_.-ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        correct.replace(correct.rfind('.'), std::string::npos, base::extension_of(correct));
        if (correct.ends_with(".bmp"))
            diagnostics.add(Code::ignored_name, pack.place(file),
                            base::format("Luanti no longer loads BMP files; save it as {}",
                                         quote(correct.substr(0, correct.rfind('.')) + ".png")),
                            file.name);
        else if (correct != name)
            diagnostics.add(Code::ignored_name, pack.place(file),
                            base::format("Luanti skips a file with this name; rename it to {}", quote(correct)),
                            file.name);
    }
}

void check_overrides(const Stack& stack, std::uint32_t upper, base::Diagnostics& diagnostics) {
    const auto lower = std::span(stack.packs).first(upper);
    const Pack& pack = stack.packs[upper];
    const bool is_texture_pack = pack.game == stack.games.back() || (pack.game == &game && !is_game_content(pack));
    if (!is_texture_pack || std::ranges::none_of(lower, is_game_content)) return;
    std::size_t misses = 0;
    for (std::uint32_t index = 0; index < pack.files.size(); ++index) {
        const PackFile& file = pack.files[index];
        const std::string stem(base::file_name(file.name));
        if (file.role != PackFile::Role::image || !file.is_block || stack.is_material_map({upper, index}) ||
            std::ranges::any_of(lower, [&](const Pack& one) { return one.images.contains(stem); }))
            continue;
        base::Speller speller(stem);
        ++misses;
        for (const Pack& one : lower) {
            if (misses > max_suggestions) break;
            for (const auto& named : one.images) speller.offer(pack.images.contains(named.first) ? "" : named.first);
        }
        diagnostics.add(speller.best().empty() ? base::Severity::note : base::Severity::warning,
                        Code::overrides_nothing, pack.place(file),
                        base::format("the game beneath has no texture {}; {}", quote(stem),
                                     speller.advice("keep it if it is for the engine or another mod")),
                        file.name);
    }
}

/// Reports files that have one name and different pixels, since Luanti takes whichever the disk lists first.
void check_duplicate_names(const packs::Checking& checking) {
    const Stack& stack = checking.stack;
    std::set<FileRef> used;
    for (const packs::UsedImage& image : checking.images) {
        if (image.is_baked && stack.packs[image.file.pack].game == &game) used.insert(image.file);
    }
    for (std::uint32_t pack = 0; !used.empty() && pack < stack.packs.size(); ++pack) {
        for (FileRef loser{pack, 0}; loser.file < stack.packs[pack].files.size(); ++loser.file) {
            const PackFile& file = stack.file(loser);
            const auto winner = stack.image(pack, file.name);
            if (file.role != PackFile::Role::image || !winner || *winner == loser || !used.contains(*winner) ||
                stack.data<Data>().outranked.contains({&stack.packs[pack], file.stored}))
                continue;
            if (base::extension_of(file.path) != base::extension_of(stack.file(*winner).path) ||
                checking.have_same_pixels(*winner, loser))
                continue;
            checking.diagnostics.add(
                Code::duplicate_name, stack.place(loser),
                base::format("{} has the same name and other pixels, and wins; keep only the one that is meant",
                             quote(stack.file(*winner).path)),
                file.name);
        }
    }
}

}  // namespace

void check(const packs::Checking& checking) {
    check_duplicate_names(checking);
    for (std::uint32_t index = 0; checking.thorough && index < checking.stack.packs.size(); ++index) {
        const Pack& pack = checking.stack.packs[index];
        if (pack.is_fallback) continue;
        if (pack.game == &game) check_luanti_names(pack, checking.diagnostics);
        check_overrides(checking.stack, index, checking.diagnostics);
    }
}

}  // namespace atlasbake::games::luanti
