#pragma once

#include "compute/gpu_tile.h"

namespace trainyard {

// A tile for every GPU, by host. The tiles are as large as they can be within a height.
class GpuGrid : public QWidget {
    Q_OBJECT

public:
    explicit GpuGrid(int preferredHeight);

    // It hides itself when there are none. A host's GPUs must follow one another.
    void present(const std::vector<api::GpuStatus>& gpus, const std::vector<api::Finding>& findings);

signals:
    void runWanted(const std::string& id);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { arrange(); }
    void paintEvent(QPaintEvent* event) override;

private:
    struct Arrangement {
        std::vector<QRect> tiles;
        std::vector<std::pair<QRect, QString>> hosts;
        int height = 0;
    };

    Arrangement arrangementOf(GpuTile::Size size) const;
    void arrange();

    int m_preferredHeight;
    std::vector<GpuTile*> m_tiles;
    Arrangement m_arrangement;
};

} // namespace trainyard
