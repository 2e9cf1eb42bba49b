#pragma once

// Makes SIGTERM only set stopRequested(), so that a training can write a checkpoint before it ends.
namespace trainyard {

void listenForStop();
bool stopRequested();
// Ends the process as SIGTERM would have.
[[noreturn]] void endAsStopped();

} // namespace trainyard
