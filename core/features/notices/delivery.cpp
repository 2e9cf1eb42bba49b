#include "features/notices/delivery.h"

#include "base/process.h"
#include "protocol/secrets.h"
#include "qt/tr.h"

#include <QUrl>

namespace trainyard {
namespace {

using namespace std::chrono_literals;

// Slack reads these as mentions and links.
std::string slackText(const std::string& text)
{
    return replaced(replaced(replaced(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::string programNamed(const std::string& name, const std::string& path)
{
    const auto program = name.starts_with('/') ? std::optional(fs::path(name)) : findProgram(name, path);
    if (!program)
        throw badInput(Tr::tr("There is no program '%1' on the PATH.", name));
    return *program;
}

// curl brings TLS and the user's proxy settings. The address is a secret, so it stays off the command line.
Command webhookCommand(const std::string& address, const NoticeChannel& channel, const Notice& notice,
                       const fs::path& folder)
{
    writeFile(
        folder / "body",
        jsonText({{"text", slackText(notice.text)}, {"mrkdwn", false}, {"trainyard", api::encode(notice)}}));
    writeFile(folder / "settings",
              phrase("url = \"%1\"\n", QUrl(QString::fromStdString(address)).toEncoded().toStdString()),
              0600);
    return {{programNamed("curl", channel.path), "--disable", "--config", "settings", "--globoff", "--silent",
             "--show-error", "--fail", "--max-time", "20", "--header", "Content-Type: application/json",
             "--data-binary", "@body", "--output", "/dev/null"},
            currentEnvironment(),
            folder};
}

Command ownCommand(const NoticeChannel& channel, const Notice& notice, const fs::path& folder)
{
    writeFile(folder / "body", jsonText(api::encode(notice)) + "\n");
    Strings words = channel.command;
    words[0] = programNamed(words[0], channel.path);
    words.insert(words.begin(), {"/bin/sh", "-c", R"(exec "$@" <"$0")", folder / "body"});
    return {words,
            {{"PATH", channel.path},
             {"HOME", environmentValue("HOME")},
             {"LANG", "C.UTF-8"},
             {"TRAINYARD_NOTICE", notice.text},
             {"TRAINYARD_NOTICE_KIND", notice.kind},
             {"TRAINYARD_NOTICE_SUBJECT", notice.subject}},
            folder};
}

} // namespace

void checkWebhookAddress(const std::string& address)
{
    const QUrl url(QString::fromStdString(address), QUrl::StrictMode);
    // It is not repeated, since it is a secret.
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "https" && url.scheme() != "http"))
        throw badInput(Tr::tr("A webhook is an address that starts with https:// or http://."));
}

void deliverNotice(const Workspace& workspace, const NoticeChannel& channel, const Notice& notice)
{
    const TemporaryPath folder(workspace.scratch());
    fs::create_directory(folder.path());
    const bool isWebhook = channel.command.empty();
    const CommandOutcome outcome =
        runToEnd(isWebhook ? webhookCommand(Secrets(workspace.root()).value(channel.secretName()), channel,
                                            notice, folder.path())
                           : ownCommand(channel, notice, folder.path()),
                 30s);
    if (outcome.exitCode != 0)
        throw Error(ErrorCode::Conflict,
                    Tr::tr("%1 ended with code %2. %3", isWebhook ? "curl" : channel.command[0],
                           outcome.exitCode, shortened(trimmed(outcome.output), 300)));
}

} // namespace trainyard
