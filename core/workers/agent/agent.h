#pragma once

namespace trainyard {

// trainyard-agent STEM TIMEOUT_SECONDS GRACE_SECONDS PROGRAM [ARGUMENT...]
//
// Runs the program in the current folder and environment, with its output in STEM.log and its fate in
// STEM.agent. SIGTERM asks for a stop. No descendant of the program outlives the agent. A second agent with
// the same STEM does nothing, which makes a submission safe to repeat. Each second, a reading of the
// program and its descendants goes to STEM.readings. While the program is silent, its stacks go to
// STEM.stacks.
//
// trainyard-agent --watch-host
//
// Prints a reading of the whole host every two seconds, until its reader or its parent has gone.
//
// On a target it also runs as --serve (depot_server.h) and as --node (node.h).
int agentMain(int argc, char** argv);

} // namespace trainyard
