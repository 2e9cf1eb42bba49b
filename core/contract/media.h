#pragma once

#include "contract/runs.h"

#include <array>
#include <span>

namespace trainyard::api {

enum class MediaKind : std::uint8_t { Image, Audio, Text, Table, Histogram };

inline std::span<const std::string_view> enumNames(MediaKind /*kind*/)
{
    static constexpr std::array<std::string_view, 5> kNames = {"image", "audio", "text", "table",
                                                               "histogram"};
    return kNames;
}

inline std::string mediaKindName(MediaKind kind)
{
    return std::string(enumNames(kind)[static_cast<std::size_t>(kind)]);
}

// What one step of a run has logged under one name.
struct MediaSeries {
    std::string step;
    std::string name;
    MediaKind kind = MediaKind::Image;
    std::vector<std::int64_t> at; // the training steps that have items, ascending
};

struct ReadMedia {
    std::string run;
    std::string step;
    std::string name;
    MediaKind kind = MediaKind::Image;
    Whole<0, INT64_MAX> at; // the latest training step up to this one is read. Default: the last
};

struct MediaTable {
    Strings columns;
    std::vector<Strings> rows; // the first 1,000
    std::int64_t total = 0;
};

struct MediaHistogram {
    std::vector<double> edges; // one more than the counts
    std::vector<double> counts;
};

struct MediaItem {
    std::string caption;
    // A large item is a stored artifact, and a small one comes along.
    IfAny<std::string> digest;
    IfAny<std::string> base64;
    IfSet<std::string> text; // its first 64 KB
    IfSet<MediaTable> table;
    IfSet<MediaHistogram> histogram;
    IfAny<std::string> fault; // why it cannot be shown
};

struct MediaItems {
    std::optional<std::int64_t> at; // null if nothing was logged that early
    std::int64_t total = 0;
    std::vector<MediaItem> items; // the last 128
};

inline constexpr Route<RunRef, std::vector<MediaSeries>> listMedia{
    Method::Get, "/runs/:run/media", Role::Viewer, "The images, audio, text, tables and histograms of a run"};
inline constexpr Route<ReadMedia, MediaItems> readMedia{Method::Get, "/runs/:run/steps/:step/media",
                                                        Role::Viewer, "What was logged at one training step"};

} // namespace trainyard::api
