#include "bake/games.hpp"

// Each name is a folder of src/games that defines `game`. Of two games that are equally sure of a pack, the earlier
// wins. `plain` must stay last, since the last game takes the packs that no other recognises.
#define ATLASBAKE_GAMES(GAME) GAME(java) GAME(luanti) GAME(bedrock) GAME(plain)

#define ATLASBAKE_DECLARE(name)        \
    namespace atlasbake::games::name { \
    extern const packs::Game game;     \
    }
ATLASBAKE_GAMES(ATLASBAKE_DECLARE)

namespace atlasbake::bake {

std::span<const packs::Game* const> all_games() {
#define ATLASBAKE_ADDRESS(name) &games::name::game,
    static const packs::Game* const list[] = {ATLASBAKE_GAMES(ATLASBAKE_ADDRESS)};
    return list;
}

}  // namespace atlasbake::bake
