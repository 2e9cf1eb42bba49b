#pragma once

#include "base/files.h"

// Hands an open file to another process, over a Unix socket. An empty descriptor arrives as an empty one.
namespace trainyard {

void sendDescriptor(const FileDescriptor& channel, const FileDescriptor& file);
FileDescriptor receiveDescriptor(const FileDescriptor& channel);

} // namespace trainyard
