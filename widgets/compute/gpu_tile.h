#pragma once

#include "contract/health.h"

#include <QAbstractButton>

namespace trainyard {

// "87%" or "3.0 of 16.0 GiB"; "unavailable" if the driver gave no value.
QString readingText(std::optional<double> value, const QString& unit, std::optional<double> limit = {});
QString gibibytesText(std::optional<double> bytes, std::optional<double> limit = {});

// One GPU at a glance. Its tooltip and its accessible description say all that it has no room for.
class GpuTile : public QAbstractButton {
    Q_OBJECT

public:
    enum class Size : std::uint8_t { Large, Medium, Small };

    explicit GpuTile(QWidget* parent);

    static QSize leastSize(Size size);
    void setSize(Size size);
    // `finding` is null for a healthy GPU.
    void present(const api::GpuStatus& gpu, const api::Finding* finding);

    const api::GpuStatus& gpu() const { return m_gpu; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QStringList holders() const;
    QString describe(const api::Finding* finding) const;
    void paintHistory(QPainter& painter, const QRectF& area) const;
    void paintFigures(QPainter& painter) const;

    Size m_size = Size::Large;
    api::GpuStatus m_gpu;
    QString m_trouble;
};

} // namespace trainyard
