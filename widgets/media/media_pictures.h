#pragma once

#include <QColor>
#include <QImage>

#include <string>

// Any thread may call these. Both return a null image for bytes that they cannot read.
namespace trainyard {

// Fits the image into `room`. A small one is enlarged without blurring its pixels.
QImage fittedImage(const std::string& bytes, QSize room);
// For a WAV file with 16-bit or floating-point samples.
QImage waveformOf(std::string_view bytes, QSize room, const QColor& colour);

} // namespace trainyard
