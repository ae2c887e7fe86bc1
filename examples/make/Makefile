# A program that reads its atlas from disk. Editing anything in ../game or ../autumn bakes it again.
#
#     PKG_CONFIG_PATH=<prefix>/lib/pkgconfig make && build/game

ATLASBAKE ?= $(shell pkg-config --variable=bindir atlasbake)/atlasbake
BAKE_FLAGS = ../game/blocks.mccpp -p ../autumn --layout layers
BAKED = build/blocks.atlas build/blocks.json build/blocks.ktx2 build/blocks_atlas.hpp

build/game: main.cpp build/blocks_atlas.hpp
	$(CXX) -std=c++17 $(CXXFLAGS) -Ibuild main.cpp $(shell pkg-config --cflags --libs atlasbake) $(LDFLAGS) -o $@

# A bake leaves an unchanged output untouched, so the stamp is what records that it ran.
$(BAKED): build/blocks.stamp ;

build/blocks.stamp: build/blocks.flags $(wildcard $(ATLASBAKE))
	$(ATLASBAKE) bake $(BAKE_FLAGS) -o build/blocks --header build/blocks_atlas.hpp --stamp $@ --depfile build/blocks.d

-include build/blocks.d

# The flags of the last bake are kept in a file, so that changing them bakes again.
ifneq ($(file <build/blocks.flags),$(BAKE_FLAGS))
build/blocks.flags: FORCE
endif
build/blocks.flags: | build
	$(file >$@,$(BAKE_FLAGS))

# So does deleting an output.
ifneq ($(wildcard $(BAKED)),$(BAKED))
build/blocks.stamp: FORCE
endif

build:
	mkdir $@

clean:
	rm -rf build

.PHONY: clean FORCE
