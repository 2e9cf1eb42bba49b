#include "media/media_view.h"

namespace trainyard {

MediaView::MediaView(EngineLink&) {}

void MediaView::setRuns(const std::vector<ChartedRun>&) {}

} // namespace trainyard
