#include "media/media_pictures.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>
#include <QtEndian>

namespace trainyard {
namespace {

// Returns the content of a RIFF file's chunk.
std::string_view riffChunk(std::string_view file, std::string_view name)
{
    constexpr std::size_t kHeader = 8;
    for (std::size_t start = 12; start + kHeader <= file.size();) {
        const std::size_t size = qFromLittleEndian<quint32>(file.data() + start + 4);
        if (file.substr(start, 4) == name)
            return file.substr(start + kHeader, size);
        start += kHeader + size + size % 2;
    }
    return {};
}

} // namespace

QImage fittedImage(const std::string& bytes, QSize room)
{
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    buffer.open(QIODevice::ReadOnly);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    if (reader.format() == "svg")
        reader.setScaledSize(reader.size().scaled(room, Qt::KeepAspectRatio));
    const QImage image = reader.read();
    if (image.isNull())
        return {};
    const QSize size = image.size().scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1});
    const bool isSmall = size.width() >= 2 * image.width();
    return image.scaled(size, Qt::IgnoreAspectRatio,
                        isSmall ? Qt::FastTransformation : Qt::SmoothTransformation);
}

QImage waveformOf(std::string_view bytes, QSize room, const QColor& colour)
{
    constexpr int kTallest = 120;
    const std::string_view format = bytes.starts_with("RIFF") ? riffChunk(bytes, "fmt ") : "";
    if (format.size() < 16)
        return {};
    const std::size_t width = qFromLittleEndian<quint16>(format.data() + 14) / 8;
    const bool isFloat = width == 4 && qFromLittleEndian<quint16>(format.data()) == 3;
    if (width != 2 && !isFloat)
        return {};
    const std::string_view samples = riffChunk(bytes, "data");
    const std::size_t count = samples.size() / width;
    QImage image(room.width(), std::min(room.height(), kTallest), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setPen(colour);
    const auto columns = static_cast<std::size_t>(image.width());
    const double middle = image.height() / 2.0;
    for (std::size_t column = 0; column < columns; ++column) {
        double least = 0;
        double greatest = 0;
        const std::size_t first = column * count / columns;
        for (std::size_t sample = first; sample < count && sample <= (column + 1) * count / columns;
             ++sample) {
            const char* place = samples.data() + sample * width;
            const double value =
                isFloat ? qFromLittleEndian<float>(place) : qFromLittleEndian<qint16>(place) / 32768.0;
            least = std::max(-1.0, std::min(least, value));
            greatest = std::min(1.0, std::max(greatest, value));
        }
        const auto x = static_cast<double>(column);
        painter.drawLine(QPointF(x, middle * (1 - greatest)), QPointF(x, middle * (1 - least)));
    }
    painter.end();
    return image;
}

} // namespace trainyard
