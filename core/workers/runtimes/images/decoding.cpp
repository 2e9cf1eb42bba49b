#include "workers/runtimes/images/decoding.h"

#include "base/error.h"

#include <ATen/ops/_upsample_bilinear2d_aa.h>
#include <ATen/ops/from_blob.h>
#include <libexif/exif-data.h>
#include <libexif/exif-loader.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <bit>

namespace trainyard {
namespace {

constexpr std::int64_t kMostPixels = 500'000'000;

Error unreadable(std::string_view file, const std::string& label)
{
    return badInput(file.empty() ? phrase("%1 is empty.", label)
                                 : phrase("%1 is damaged, or is not a PNG, JPEG, BMP or GIF image.", label));
}

const unsigned char* bytesOf(std::string_view file)
{
    return reinterpret_cast<const unsigned char*>(file.data());
}

bool isJpeg(std::string_view file)
{
    return file.starts_with("\xff\xd8");
}

// From 1 to 8.
int orientationOf(std::string_view file)
{
    if (!isJpeg(file))
        return 1;
    const std::unique_ptr<ExifLoader, decltype(&exif_loader_unref)> loader(exif_loader_new(),
                                                                           exif_loader_unref);
    std::array<unsigned char, 1024> piece{};
    for (bool wanted = true; wanted && !file.empty();) {
        const std::size_t count = file.copy(reinterpret_cast<char*>(piece.data()), piece.size());
        wanted = exif_loader_write(loader.get(), piece.data(), static_cast<unsigned>(count)) != 0;
        file.remove_prefix(count);
    }
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(exif_loader_get_data(loader.get()),
                                                                     exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const int value =
        entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
    return value >= 1 && value <= 8 ? value : 1;
}

Picture upright(Picture stored, int orientation)
{
    if (orientation == 1)
        return stored;
    const auto [height, width, channels] = stored.shape;
    const bool transposed = orientation >= 5;
    const bool fromRight = contains(std::array{2, 3, 7, 8}, orientation);
    const bool fromBottom = contains(std::array{3, 4, 6, 7}, orientation);
    Picture picture{{transposed ? width : height, transposed ? height : width, channels}};
    picture.pixels.reserve(picture.shape.bytes());
    for (std::int64_t line = 0; line < picture.shape.height; ++line) {
        for (std::int64_t place = 0; place < picture.shape.width; ++place) {
            const auto [x, y] = transposed ? std::pair(line, place) : std::pair(place, line);
            const std::int64_t pixel =
                (fromBottom ? height - 1 - y : y) * width + (fromRight ? width - 1 - x : x);
            picture.pixels.append(stored.pixels, static_cast<std::size_t>(pixel * channels),
                                  static_cast<std::size_t>(channels));
        }
    }
    return picture;
}

// stb's samples, each channel of a pixel and then its opacity.
class Samples {
public:
    // Left to itself, stb takes zeros for what a BMP or GIF file lacks, and tries more formats, some of which
    // it misreads.
    Samples(std::string_view file, const std::string& label, int channels)
        : m_rest(file), m_step(channels + 1)
    {
        const stbi_io_callbacks callbacks{
            read, skip, [](void* self) { return static_cast<Samples*>(self)->m_rest.empty() ? 1 : 0; }};
        m_wide = file.starts_with("\x89PNG") &&
                 stbi_is_16_bit_from_memory(bytesOf(file), static_cast<int>(file.size())) != 0;
        if (m_wide)
            m_samples.reset(
                stbi_load_16_from_callbacks(&callbacks, this, &m_width, &m_height, &m_stored, m_step));
        else if (std::ranges::any_of(std::array{"\x89PNG", "\xff\xd8", "BM", "GIF8"},
                                     [&](const char* start) { return file.starts_with(start); }))
            m_samples.reset(
                stbi_load_from_callbacks(&callbacks, this, &m_width, &m_height, &m_stored, m_step));
        if (!m_samples || m_overrun)
            throw unreadable(file, label);
    }

    PictureFacts facts() const
    {
        unsigned brightest = 1;
        for (std::size_t place = 0; m_wide && place < count(); ++place)
            brightest |= (place + 1) % static_cast<std::size_t>(m_step) == 0 ? 0 : wide()[place];
        return {{m_height, m_width, m_stored > 2 ? 3 : 1},
                m_wide ? static_cast<int>(std::bit_width(brightest)) : 0};
    }

    Picture picture(int bits) const
    {
        const auto at = [&](std::size_t place, int used) {
            return m_wide ? std::min((wide()[place] << (16 - used)) >> 8, 255)
                          : static_cast<stbi_uc*>(m_samples.get())[place];
        };
        const auto channels = static_cast<std::size_t>(m_step - 1);
        Picture picture{{m_height, m_width, m_step - 1}};
        picture.pixels.resize(picture.shape.bytes());
        char* next = picture.pixels.data();
        for (std::size_t pixel = 0; pixel < count(); pixel += channels + 1) {
            const int opacity = at(pixel + channels, 16);
            for (std::size_t channel = 0; channel < channels; ++channel)
                *next++ = static_cast<char>(255 - (255 - at(pixel + channel, bits)) * opacity / 255);
        }
        return picture;
    }

private:
    static int read(void* self, char* to, int wanted)
    {
        auto& samples = *static_cast<Samples*>(self);
        samples.m_overrun = samples.m_overrun || samples.m_rest.empty();
        const std::size_t count = samples.m_rest.copy(to, static_cast<std::size_t>(wanted));
        samples.m_rest.remove_prefix(count);
        return static_cast<int>(count);
    }

    static void skip(void* self, int count)
    {
        auto& rest = static_cast<Samples*>(self)->m_rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }

    std::size_t count() const { return ImageShape{m_height, m_width, m_step}.bytes(); }
    const stbi_us* wide() const { return static_cast<const stbi_us*>(m_samples.get()); }

    std::string_view m_rest;
    bool m_overrun = false;
    bool m_wide = false;
    int m_step;
    int m_width = 0;
    int m_height = 0;
    int m_stored = 0;
    std::unique_ptr<void, decltype(&stbi_image_free)> m_samples{nullptr, stbi_image_free};
};

// libjpeg-turbo is several times as fast as stb, and can shrink a photo while it decodes it.
class Jpeg {
public:
    explicit Jpeg(std::string_view file) : m_file(file)
    {
        int sampling = 0;
        int colours = TJCS_CMYK;
        if (isJpeg(file))
            tjDecompressHeader3(m_decoder.get(), bytesOf(file), file.size(), &m_width, &m_height, &sampling,
                                &colours);
        m_channels = colours == TJCS_GRAY ? 1 : colours == TJCS_CMYK || colours == TJCS_YCCK ? 0 : 3;
    }

    bool isReadable() const { return m_channels > 0 && std::int64_t{m_width} * m_height <= kMostPixels; }
    ImageShape shape() const { return {m_height, m_width, m_channels}; }

    // No smaller than `least`, unless the file is.
    Picture decode(const ImageShape& least, const std::string& label) const
    {
        int shrink = 8;
        while (shrink > 1 && (m_width / shrink < least.width || m_height / shrink < least.height))
            shrink /= 2;
        Picture picture{{(m_height + shrink - 1) / shrink, (m_width + shrink - 1) / shrink, least.channels}};
        picture.pixels.resize(picture.shape.bytes());
        const bool failed =
            tjDecompress2(m_decoder.get(), bytesOf(m_file), m_file.size(),
                          reinterpret_cast<unsigned char*>(picture.pixels.data()),
                          static_cast<int>(picture.shape.width), 0, static_cast<int>(picture.shape.height),
                          least.channels == 1 ? TJPF_GRAY : TJPF_RGB, TJFLAG_LIMITSCANS) != 0;
        // Cameras' files often have harmless faults, but one that is cut short would end in grey.
        if (failed && (tjGetErrorCode(m_decoder.get()) == TJERR_FATAL ||
                       lowered(tjGetErrorStr2(m_decoder.get())).find("premature end") != std::string::npos))
            throw unreadable(m_file, label);
        return picture;
    }

private:
    std::string_view m_file;
    std::unique_ptr<void, decltype(&tjDestroy)> m_decoder{tjInitDecompress(), tjDestroy};
    int m_width = 0;
    int m_height = 0;
    int m_channels = 0;
};

ImageShape turned(ImageShape shape, int orientation)
{
    if (orientation >= 5)
        std::swap(shape.width, shape.height);
    return shape;
}

} // namespace

PictureFacts inspectPicture(std::string_view file, const std::string& label)
{
    const Jpeg jpeg(file);
    if (jpeg.isReadable())
        jpeg.decode({1, 1, 1}, label);
    const PictureFacts facts =
        jpeg.isReadable() ? PictureFacts{jpeg.shape()} : Samples(file, label, 3).facts();
    return {turned(facts.shape, orientationOf(file)), facts.bits};
}

Picture decodePicture(std::string_view file, const std::string& label, const ImageInput& wanted)
{
    const int orientation = orientationOf(file);
    const Jpeg jpeg(file);
    Picture stored = jpeg.isReadable() && !wanted.stbOnly
                         ? jpeg.decode(turned(wanted.shape, orientation), label)
                         : Samples(file, label, static_cast<int>(wanted.shape.channels)).picture(wanted.bits);
    return reshaped(upright(std::move(stored), orientation), wanted);
}

Picture reshaped(Picture picture, const ImageInput& wanted)
{
    const ImageShape& from = picture.shape;
    const ImageShape& to = wanted.shape;
    if (from == to)
        return picture;
    Picture result{to, std::string(to.bytes(), '\0')};
    if (wanted.stbOnly) {
        if (!stbir_resize_uint8(
                bytesOf(picture.pixels), static_cast<int>(from.width), static_cast<int>(from.height), 0,
                reinterpret_cast<unsigned char*>(result.pixels.data()), static_cast<int>(to.width),
                static_cast<int>(to.height), 0, static_cast<int>(to.channels)))
            throw std::bad_alloc();
        return result;
    }
    const auto tensorOf = [](Picture& of) {
        return at::from_blob(of.pixels.data(), {1, of.shape.height, of.shape.width, of.shape.channels},
                             at::kByte)
            .permute({0, 3, 1, 2});
    };
    // The filter of Pillow and torchvision.
    at::Tensor resized = tensorOf(result);
    at::_upsample_bilinear2d_aa_out(resized, tensorOf(picture), {to.height, to.width}, false);
    return result;
}

} // namespace trainyard
