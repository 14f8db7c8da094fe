// Where the tree is cut into shards.
#pragma once

#include "core/control.hpp"
#include "search/cards/walker.hpp"

namespace isodeck::search {

// The least depth with enough subtrees to give every shard an even share. It depends on the
// problem and the number of shards alone. It is part of the rules of release 1. Throws Stopped.
int choose_split_depth(const Plan& plan, const WalkerMaker& make_walker, Control& control);

}  // namespace isodeck::search
