#pragma once

#include "formats/compare/archive_store.h"

namespace flipbook {

/// One game from its two copies: the later, with whatever only the earlier has. A value that a format had to invent or
/// cut short never overrules a real one, nor does a fragment replace a whole game.
StoredGame merged(ArchiveStore& store, const StoredGame& earlier, const StoredGame& later);

}  // namespace flipbook
