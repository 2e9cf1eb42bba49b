#include "boards/board_view.h"

namespace trainyard {

BoardView::BoardView(EngineLink&) {}

void BoardView::setRuns(const std::vector<ChartedRun>&) {}

} // namespace trainyard
