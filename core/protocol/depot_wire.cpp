#include "protocol/depot_wire.h"

#include "base/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace trainyard {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{256} * 1024;
constexpr std::int64_t kNanoseconds = 1'000'000'000;

std::int64_t modifiedAt(const struct stat& status)
{
    return status.st_mtim.tv_sec * kNanoseconds + status.st_mtim.tv_nsec;
}

std::string nameBelow(const std::string& folder, const fs::path& entry)
{
    return fs::path(folder) / entry.filename();
}

class TreeSender {
public:
    explicit TreeSender(const DepotWire& wire) : m_wire(wire) {}

    void send(const fs::path& path, const std::string& name)
    {
        struct stat status{};
        if (::stat(path.c_str(), &status) != 0)
            throw systemError("read", path);
        if (S_ISDIR(status.st_mode)) {
            m_wire.send({{"folder", name}});
            for (const auto& entry : fs::directory_iterator(path))
                send(entry.path(), nameBelow(name, entry.path()));
        } else if (!S_ISREG(status.st_mode)) {
            throw badInput(phrase("%1 is neither a file nor a folder.", path));
        } else if (const auto [first, isNew] = m_sent.try_emplace({status.st_dev, status.st_ino}, name);
                   !isNew) {
            m_wire.send({{"link", name}, {"to", first->second}});
        } else {
            sendFile(path, name, status);
        }
    }

private:
    void sendFile(const fs::path& path, const std::string& name, const struct stat& status)
    {
        const auto file = openFile(path, O_RDONLY);
        m_wire.send({{"file", name}, {"mode", status.st_mode & 0777U}});
        while (const auto count = ::read(file.get(), m_piece.data(), m_piece.size())) {
            if (count < 0)
                throw systemError("read", path);
            m_wire.send({}, {m_piece.data(), static_cast<std::size_t>(count)});
        }
        m_wire.send({{"modified", modifiedAt(status)}});
    }

    const DepotWire& m_wire;
    std::string m_piece = std::string(kPieceBytes, '\0');
    std::map<std::pair<dev_t, ino_t>, std::string> m_sent;
};

class TreeReceiver {
public:
    explicit TreeReceiver(fs::path root) : m_root(std::move(root)) {}

    void take(const DepotWire::Message& message)
    {
        const Json& head = message.head;
        if (head.is_null()) {
            writeAll(m_file, message.body, m_path);
        } else if (head.contains("folder")) {
            fs::create_directories(pathInside(m_root, head.at("folder")));
        } else if (head.contains("link")) {
            // Not every file system has hard links.
            const fs::path from = pathInside(m_root, head.at("to"));
            if (const fs::path to = pathInside(m_root, head.at("link"));
                ::link(from.c_str(), to.c_str()) != 0)
                fs::copy_file(from, to);
        } else if (head.contains("file")) {
            m_path = pathInside(m_root, head.at("file"));
            m_file = openFile(m_path, O_WRONLY | O_CREAT | O_EXCL, head.at("mode").get<unsigned>() & 0777U);
        } else {
            const std::int64_t modified = head.at("modified");
            const timespec time{modified / kNanoseconds, modified % kNanoseconds};
            ::futimens(m_file.get(), std::array{time, time}.data());
            m_file = {};
        }
    }

private:
    fs::path m_root;
    fs::path m_path;
    FileDescriptor m_file;
};

void addStamps(const fs::path& path, const std::string& name, std::vector<FileStamp>& stamps)
{
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0)
        return;
    if (S_ISREG(status.st_mode))
        stamps.push_back({name, static_cast<std::uint64_t>(status.st_size), modifiedAt(status)});
    std::error_code gone;
    for (fs::directory_iterator entry(path, gone); !gone && entry != fs::end(entry); entry.increment(gone))
        addStamps(entry->path(), nameBelow(name, entry->path()), stamps);
}

Error brokenWire(const char* how)
{
    return {ErrorCode::Unreachable, how};
}

} // namespace

void DepotWire::await(int descriptor, short event) const
{
    pollfd watched{descriptor, event, 0};
    if (::poll(&watched, 1, m_patienceSeconds * 1000) == 0)
        throw brokenWire("it does not answer");
}

void DepotWire::writeRaw(std::string_view bytes) const
{
    while (!bytes.empty()) {
        const auto count = ::write(m_output, bytes.data(), bytes.size());
        if (count >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(count));
        else if (errno == EAGAIN || errno == EINTR)
            await(m_output, POLLOUT);
        else
            throw brokenWire("the connection was closed");
    }
}

void DepotWire::readRaw(char* bytes, std::size_t count) const
{
    for (std::size_t done = 0; done < count;) {
        const auto got = ::read(m_input, bytes + done, count - done);
        if (got > 0)
            done += static_cast<std::size_t>(got);
        else if (got < 0 && (errno == EAGAIN || errno == EINTR))
            await(m_input, POLLIN);
        else
            throw brokenWire("the connection was closed");
    }
}

std::string DepotWire::readLine() const
{
    std::string line;
    for (char next = 0; line.size() < kPieceBytes; line += next) {
        readRaw(&next, 1);
        if (next == '\n')
            break;
    }
    return line;
}

void DepotWire::send(const Json& head, std::string_view body) const
{
    std::string encoded;
    Json::to_cbor(head, encoded);
    const std::array lengths{static_cast<std::uint32_t>(encoded.size()),
                             static_cast<std::uint32_t>(body.size())};
    writeRaw(std::string(reinterpret_cast<const char*>(lengths.data()), sizeof lengths) + encoded);
    writeRaw(body);
}

DepotWire::Message DepotWire::receive() const
{
    std::array<std::uint32_t, 2> lengths{};
    readRaw(reinterpret_cast<char*>(lengths.data()), sizeof lengths);
    if (std::ranges::max(lengths) > kLongestPart)
        throw brokenWire("something else writes to the connection");
    std::string encoded(lengths[0], '\0');
    readRaw(encoded.data(), encoded.size());
    Message message{Json::from_cbor(encoded, true, false), std::string(lengths[1], '\0')};
    if (message.head.is_discarded())
        throw brokenWire("something else writes to the connection");
    readRaw(message.body.data(), message.body.size());
    return message;
}

void DepotWire::sendTree(const fs::path& source) const
{
    std::string failure;
    try {
        TreeSender(*this).send(source, {});
    } catch (const std::exception& error) {
        if (Error::from(error).code() == ErrorCode::Unreachable)
            throw;
        failure = error.what();
    }
    send({{"end", failure}});
}

void DepotWire::receiveTree(const fs::path& destination) const
{
    TreeReceiver receiver(destination);
    std::string failure;
    for (;;) {
        const Message message = receive();
        if (message.head.contains("end")) {
            failure = failure.empty() ? plainText(message.head.at("end")) : failure;
            break;
        }
        try {
            if (failure.empty())
                receiver.take(message);
        } catch (const std::exception& error) {
            failure = error.what();
        }
    }
    if (!failure.empty())
        throw badInput(failure);
}

fs::path pathInside(const fs::path& folder, const std::string& name)
{
    if (name.starts_with('/') || contains(split(name, '/'), ".."))
        throw badInput(phrase("The name '%1' leads out of its folder.", shortened(name)));
    return name.empty() ? folder : folder / name;
}

std::vector<FileStamp> stampsBelow(const fs::path& root)
{
    std::vector<FileStamp> stamps;
    addStamps(root, {}, stamps);
    std::ranges::sort(stamps, {}, &FileStamp::name);
    return stamps;
}

} // namespace trainyard
