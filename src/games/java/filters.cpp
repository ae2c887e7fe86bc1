#include "games/java/filters.hpp"

#include <algorithm>
#include <array>
#include <new>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/bytes.hpp"
#include "base/strings.hpp"

namespace atlasbake::games::java {

Pattern::Pattern(const std::string& written, base::Place place)
    : place_(std::move(place)), alternatives_(base::u32(std::ranges::count(written, '|'))) {
    int error = 0;
    PCRE2_SIZE offset = 0;

    pcre2_code* const code =
        pcre2_compile(base::as_bytes(written).data(), written.size(), PCRE2_UTF, &error, &offset, nullptr);
    if (code == nullptr) {
        std::array<PCRE2_UCHAR, 200> cause{};
        pcre2_get_error_message(error, cause.data(), cause.size());
        base::fail(base::Code::bad_pack_metadata, place_,
                   base::format("the pattern {} is invalid ({}), so its filter is ignored; correct it",
                                base::quote(written), reinterpret_cast<const char*>(cause.data())));
    }
    compiled_ = std::shared_ptr<pcre2_code>(code, pcre2_code_free);
}

std::vector<bool> Pattern::matches(const std::vector<std::string>& texts) const {
    constexpr std::uint32_t most_kibibytes = 16 << 10;
    const std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> context(
        pcre2_match_context_create(nullptr), pcre2_match_context_free);
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data(pcre2_match_data_create(1, nullptr),
                                                                                   pcre2_match_data_free);
    if (!context || !data) throw std::bad_alloc();
    // The limit holds at each position of a text, where a list of names costs a step for each name.
    pcre2_set_match_limit(context.get(), 1000 + 4 * alternatives_);
    pcre2_set_heap_limit(context.get(), most_kibibytes);

    std::vector<bool> found;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        if (index > 0 && texts[index] == texts[index - 1]) {
            found.push_back(found.back());
            continue;
        }
        const int result =
            pcre2_match(static_cast<const pcre2_code*>(compiled_.get()), base::as_bytes(texts[index]).data(),
                        texts[index].size(), 0, 0, data.get(), context.get());
        if (result < PCRE2_ERROR_NOMATCH)
            base::fail(base::Code::bad_pack_metadata, place_,
                       "this pattern takes too much work to match, so its filter is ignored; simplify it");
        found.push_back(result >= 0);
    }
    return found;
}

}  // namespace atlasbake::games::java
