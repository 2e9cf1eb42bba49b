#include "workers/agent/masked_log.h"

#include "protocol/secret_mask.h"
#include "protocol/secrets.h"

#include <array>

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {

MaskedLog::MaskedLog(const fs::path& log) : m_log(openFile(log, O_WRONLY | O_CREAT | O_APPEND))
{
    if (!environmentValue(kMaskedVariable).empty())
        m_pipe.emplace();
}

void MaskedLog::start()
{
    if (!m_pipe)
        return;
    m_pipe->writeEnd = {};
    Strings secrets;
    for (const auto& name : split(environmentValue(kMaskedVariable), '='))
        secrets.push_back(environmentValue(name.c_str()));
    m_copying = std::async(std::launch::async, [this, from = m_pipe->readEnd.get(), secrets] {
        // On a full disk it goes on reading, so that the process is not held up.
        const auto write = [this](const std::string& bytes) {
            return ::write(m_log.get(), bytes.data(), bytes.size());
        };
        SecretMask mask(secrets);
        std::array<char, 65'536> buffer{};
        for (ssize_t count = 0; (count = ::read(from, buffer.data(), buffer.size())) > 0;)
            write(mask.take({buffer.data(), static_cast<std::size_t>(count)}));
        write(mask.finish());
    });
}

void MaskedLog::finish()
{
    // A daemon, such as a container runtime's, may have been handed the pipe.
    if (m_copying.valid())
        m_copying.wait_for(std::chrono::seconds(5));
}

} // namespace trainyard
