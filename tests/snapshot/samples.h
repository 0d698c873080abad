// Small snapshots of every kind, spelled out by hand.
#pragma once

#include <map>

#include "tests/support/snapshots.h"

namespace linkrank::test {

// By the names of their files in tests/vectors.
const std::map<std::string, Parts>& samples();

Parts tree_parts(const linkrank_tree* tree, const std::vector<u64>& blocks,
                 const std::vector<u64>& leaves);

// Loads a snapshot of this content, puts it to use, and saves it again. Throws if it is refused.
Blob reloaded(const linkrank_context* context, u32 content, const linkrank_stream& stream);
Blob reloaded(const linkrank_context* context, u32 content, Blob blob);

// Checks that `load` throws with this status, and a message that holds these words.
template <class Load>
void check_refused(linkrank_status status, const std::string& words, const Load& load) {
  try {
    load();
    FAIL_CHECK("accepted, instead of: ", words);
  } catch (const Exception& failure) {
    INFO(std::string(failure.what()), " should say: ", words);
    CHECK(failure.status() == status);
    CHECK(std::string(failure.what()).find(words) != std::string::npos);
  }
}

}  // namespace linkrank::test
