#pragma once

#include "base/files.h"
#include "base/json.h"

namespace trainyard {

constexpr int kDepotWireVersion = 1;

// How the engine talks to `trainyard-agent --serve`. A message is two little-endian 32-bit lengths, a head in
// CBOR, since file names need not be UTF-8, and a body of raw bytes. A failing connection throws
// ErrorCode::Unreachable; after any other error both sides are still in step.
class DepotWire {
public:
    struct Message {
        Json head;
        std::string body;
    };

    static constexpr std::size_t kLongestPart = std::size_t{64} << 20U;

    // It does not own the descriptors. Silence for `patienceSeconds` is a failure, unless that is negative.
    DepotWire(int input, int output, int patienceSeconds)
        : m_input(input), m_output(output), m_patienceSeconds(patienceSeconds)
    {
    }

    void send(const Json& head, std::string_view body = {}) const;
    Message receive() const;
    // A file or a folder, in pieces. If reading it fails, it is the receiver that throws.
    void sendTree(const fs::path& source) const;
    void receiveTree(const fs::path& destination) const;

    // For what comes before the first message.
    void writeRaw(std::string_view bytes) const;
    std::string readLine() const;

private:
    void await(int descriptor, short event) const;
    void readRaw(char* bytes, std::size_t count) const;

    int m_input;
    int m_output;
    int m_patienceSeconds;
};

// Throws unless the name is relative and stays inside its folder. The empty name is the folder itself.
fs::path pathInside(const fs::path& folder, const std::string& name);

struct FileStamp {
    std::string name;
    std::uint64_t size = 0;
    std::int64_t modified = 0; // nanoseconds since the Unix epoch

    bool operator==(const FileStamp&) const = default;
};

// The files at any depth, by name, with links followed. A lone file has the empty name.
std::vector<FileStamp> stampsBelow(const fs::path& root);

} // namespace trainyard
