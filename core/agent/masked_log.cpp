#include "agent/masked_log.h"

#include "protocol/secrets.h"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {

SecretMask::SecretMask(const Strings& secrets)
{
    // Shorter lines of a key file, such as a brace, also occur by chance.
    constexpr std::size_t kShortestLine = 16;
    for (const auto& secret : secrets) {
        if (!trimmed(secret).empty())
            m_secrets.emplace_back(trimmed(secret));
        for (const auto& line : split(secret, '\n')) {
            if (trimmed(line).size() >= kShortestLine)
                m_secrets.emplace_back(trimmed(line));
        }
    }
    std::ranges::sort(m_secrets, std::greater(), &std::string::size);
}

std::string SecretMask::release(std::string_view piece, bool last)
{
    std::string passed;
    std::string_view rest = m_held.append(piece);
    while (!rest.empty()) {
        const auto secret = std::ranges::find_if(m_secrets, [&](const std::string& one) {
            return one[0] == rest[0] && (rest.starts_with(one) || (!last && one.starts_with(rest)));
        });
        if (secret == m_secrets.end()) {
            passed += rest[0];
            rest.remove_prefix(1);
        } else if (secret->size() <= rest.size()) {
            passed += "***";
            rest.remove_prefix(secret->size());
        } else {
            break;
        }
    }
    m_held = std::string(rest);
    return passed;
}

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
