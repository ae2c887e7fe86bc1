#pragma once

#include <string>
#include <string_view>

namespace atlasbake::base {

std::string to_base64(std::string_view bytes);
/// It stops at the first character that is no digit.
std::string from_base64(std::string_view text);

}  // namespace atlasbake::base
