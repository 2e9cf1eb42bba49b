#pragma once

namespace trainyard {

// trainyard-engine WORKSPACE [--stay]
//
// Serves one workspace until it is told to stop or, without --stay, has nothing to do. It leaves at once,
// with success, if the workspace has an engine already.
int engineMain(int argc, char** argv);

} // namespace trainyard
