#pragma once

namespace trainyard {

int commandLineMain(int argc, char** argv);

} // namespace trainyard
