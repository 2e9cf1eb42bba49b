#pragma once

#include "base/files.h"
#include "base/json.h"

namespace trainyard {

constexpr int kDepotWireVersion = 1;

// How the engine talks to `trainyard-agent --serve`. A message is two little-endian 32-bit lengths, a head,
// and a body of raw bytes. The head is in CBOR, since file names need not be UTF-8. A failing connection
// throws ErrorCode::Unreachable; after any other error the connection is still usable.
class DepotWire {
public:
    struct Message {
        Json head;
        std::string body;
    };

    static constexpr std::size_t kLongestPart = std::size_t{64} << 20U;

    // Does not own the descriptors. `patienceSeconds` is the timeout for silence; a negative value means
    // none.
    DepotWire(int input, int output, int patienceSeconds)
        : m_input(input), m_output(output), m_patienceSeconds(patienceSeconds)
    {
    }

    void send(const Json& head, std::string_view body = {}) const;
    Message receive() const;
    // Sends a file or a folder in pieces. If reading it fails, the receiver throws the error.
    void sendTree(const fs::path& source) const;
    void receiveTree(const fs::path& destination) const;

    // These two are for the handshake before the first message.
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

// Lists the files recursively, sorted by name, following links. If `root` is a file, it has the empty name.
std::vector<FileStamp> stampsBelow(const fs::path& root);

} // namespace trainyard
