#pragma once

#include "cli/documents.h"

namespace linkrank::cli {

// Fails unless the proof holds under this root. Returns what it shows, in words.
std::string verify_proof(const Document& proof, const Hash& root);

}  // namespace linkrank::cli
