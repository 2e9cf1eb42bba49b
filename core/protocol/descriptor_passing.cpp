#include "protocol/descriptor_passing.h"

#include <array>
#include <cstring>

#include <sys/socket.h>

namespace trainyard {
namespace {

// A message of one byte, with room for one descriptor.
struct DescriptorMessage {
    DescriptorMessage() = default;
    DescriptorMessage(const DescriptorMessage&) = delete;
    DescriptorMessage& operator=(const DescriptorMessage&) = delete;

    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr header{nullptr, 0, &data, 1, control.data(), control.size(), 0};
};

} // namespace

void sendDescriptor(const FileDescriptor& channel, const FileDescriptor& file)
{
    DescriptorMessage message;
    const int number = file.get();
    cmsghdr* control = CMSG_FIRSTHDR(&message.header);
    control->cmsg_len = CMSG_LEN(sizeof number);
    control->cmsg_level = SOL_SOCKET;
    control->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(control), &number, sizeof number);
    if (!file)
        message.header.msg_controllen = 0;
    ::sendmsg(channel.get(), &message.header, MSG_NOSIGNAL);
}

FileDescriptor receiveDescriptor(const FileDescriptor& channel)
{
    DescriptorMessage message;
    int number = -1;
    if (::recvmsg(channel.get(), &message.header, MSG_CMSG_CLOEXEC) > 0 && CMSG_FIRSTHDR(&message.header))
        std::memcpy(&number, CMSG_DATA(CMSG_FIRSTHDR(&message.header)), sizeof number);
    return FileDescriptor(number);
}

} // namespace trainyard
