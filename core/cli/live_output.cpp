#include "cli/live_output.h"

#include "base/text.h"
#include "contract/logs.h"

#include <condition_variable>

namespace trainyard {

LiveOutput::LiveOutput(EngineClient& client, std::string run, std::string step, std::FILE* stream)
    : m_client(client),
      m_remote(client.isRemote()),
      m_run(std::move(run)),
      m_step(std::move(step)),
      m_stream(stream),
      m_thread([this](const std::stop_token& stop) {
          std::mutex unused;
          std::unique_lock lock(unused);
          for (std::condition_variable_any pause; !stop.stop_requested();) {
              print(false);
              pause.wait_for(lock, stop, std::chrono::milliseconds(m_remote ? 200 : 20),
                             [] { return false; });
          }
          print(true);
      })
{
}

void LiveOutput::update(const api::Step& step)
{
    m_ranks = step.workers;
    m_attempts = step.attempts;
}

std::string LiveOutput::readFrom(int attempt, int rank, std::uint64_t offset) const
{
    constexpr std::size_t kBytesAtOnce = std::size_t{1} << 20U;
    try {
        // Asking the engine this often would take time from the command.
        if (!m_remote)
            return readRange(m_client.workspace().processFiles(m_run, m_step, attempt, rank).log(), offset,
                             kBytesAtOnce);
        return m_client.fetch(
            callOf(api::readLog, {m_run, m_step, attempt, rank, static_cast<std::int64_t>(offset)}));
    } catch (const Error&) {
        // The next look goes on from the same place.
        return {};
    }
}

void LiveOutput::print(bool last)
{
    for (int attempt = 1; attempt <= m_attempts; ++attempt) {
        for (int rank = 0; rank < m_ranks; ++rank) {
            Log& log = m_logs[{attempt, rank}];
            for (bool more = true; more;) {
                std::string text = readFrom(attempt, rank, log.offset);
                log.offset += text.size();
                more = !text.empty();
                // The first worker's progress bars show as they are. The others' lines come whole, and
                // marked.
                if (rank > 0) {
                    Strings lines = split(log.partialLine + std::exchange(text, {}), '\n');
                    log.partialLine = lines.back();
                    if (more || !last || log.partialLine.empty())
                        lines.pop_back();
                    for (const auto& line : lines)
                        text += phrase("[%1] %2\n", rank, line);
                }
                std::fwrite(text.data(), 1, text.size(), m_stream);
            }
        }
    }
    std::fflush(m_stream);
}

} // namespace trainyard
