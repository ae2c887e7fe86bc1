// Assembles a binary manifest. The baker and the JSON reader both go through it, so the two forms cannot drift.
#pragma once

#include <string_view>
#include <vector>

#include "manifest_layout.hpp"

namespace atlasbake::detail {

class ManifestBuilder {
public:
    ManifestBuilder(const Layout& layout, std::uint64_t content_id, std::string_view animation_map_file);

    // A file, step, detail or property belongs to the image, texture or block added last, whose count it raises.
    void add_image(const Image& image);
    void add_file(std::string_view name);
    void add_pack(const Pack& pack);
    void add_texture(const Texture& texture);  ///< in order of id
    void add_step(Step step);
    void add_detail(const Detail& detail);
    void add_block(const Block& block);  ///< in any order
    void add_property(const Property& property);
    void add_notice(const Message& message);
    void add_problem(const Message& message);

    /// Derives the indexes, and what each pack and tile was first used for.
    std::vector<std::uint8_t> finish();

private:
    template <class Record>
    using Vector = std::vector<Record>;

    Text store(std::string_view text);
    MessageRecord store(const Message& message);
    void index_names();
    void credit_tiles();

    Tables<Vector> tables_;
};

}  // namespace atlasbake::detail
