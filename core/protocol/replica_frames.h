#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

// How an endpoint talks to a replica of trainyard-model, over the socket that is the replica's standard
// input. The replica sends an empty Batch when it is ready. Then it answers each Batch of Rows with a Batch
// that has Numbers, Refused or Failed for each of them.
namespace trainyard {

enum class FrameKind : std::uint8_t {
    Batch,   // contains other frames
    Rows,    // one request's encoded rows; for an image model, a File or Pixels frame for each
    File,    // a picture to decode
    Pixels,  // a picture in the model's shape
    Numbers, // doubles, row by row; or a JSON list, for a model that gives answers of its own
    Refused, // what is wrong with the request
    Failed,  // what went wrong in the model
};

struct ReplicaFrame {
    FrameKind kind;
    std::string_view content;
};

// A frame starts with its kind and its content's length.
constexpr std::size_t kFrameHeadBytes = 1 + sizeof(std::uint32_t);

inline std::uint32_t frameLength(std::string_view head)
{
    std::uint32_t length = 0;
    std::memcpy(&length, head.data() + 1, sizeof length);
    return length;
}

inline void appendFrame(std::string& bytes, FrameKind kind, std::string_view content)
{
    const auto length = static_cast<std::uint32_t>(content.size());
    bytes += static_cast<char>(kind);
    bytes.append(reinterpret_cast<const char*>(&length), sizeof length).append(content);
}

// Removes the first frame from `bytes` and returns it. Returns nothing if that frame is incomplete.
inline std::optional<ReplicaFrame> takeFrame(std::string_view& bytes)
{
    if (bytes.size() < kFrameHeadBytes || bytes.size() - kFrameHeadBytes < frameLength(bytes))
        return std::nullopt;
    const ReplicaFrame frame{static_cast<FrameKind>(bytes[0]),
                             bytes.substr(kFrameHeadBytes, frameLength(bytes))};
    bytes.remove_prefix(kFrameHeadBytes + frame.content.size());
    return frame;
}

} // namespace trainyard
