// Ctrl-C and its kin end the process at once, whatever it is waiting for, and leave nothing behind.
#pragma once

#include <string>

namespace linkrank::cli {

void handle_signals();

// Names the one file that a signal removes; an empty name for none.
void remove_on_signal(const std::string& path);

}  // namespace linkrank::cli
