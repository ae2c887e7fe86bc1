// src/config, on values in memory.
#include <doctest/doctest.h>

#include "config/options.hpp"
#include "stages.hpp"
#include "support.hpp"

namespace atlasbake::test {

TEST_CASE("config: rules are data, and flags beat the file") {
    config::Options options;
    base::Diagnostics found;
    config::apply_config(
        text_of(R"({"maxLayers": 7, "levels": 2, "rules": {"match": "a*", "Fill": false, "tint": "010203"}})"),
        {{"levels", {"3"}}}, options, found);
    CHECK((found.empty() && options.max_layers == 7 && !options.levels));
    config::TextureSettings settings;
    for (const config::Setting& setting : options.rules.at(0).settings) config::apply(setting, settings);
    CHECK((options.rules[0].settings[0].key == "fill" && !settings.fill && settings.tint == config::Rgb{1, 2, 3}));
}

}  // namespace atlasbake::test
