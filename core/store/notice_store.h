#pragma once

#include "contract/notices.h"
#include "protocol/notice_kinds.h"
#include "store/database.h"

#include <optional>

namespace trainyard {

using Notice = api::Notice;

// A way to reach a person.
struct NoticeChannel {
    std::string name;
    Strings command;  // empty for a webhook
    std::string path; // the command's PATH
    Strings kinds;    // empty for all
    std::int64_t delivered = 0;
    std::string problem; // why the last delivery failed

    // The name of the secret that holds a webhook's address.
    std::string secretName() const { return "notify-" + name; }
};

class NoticeStore {
public:
    explicit NoticeStore(Database& database) : m_database(database) {}

    // If `key` is given, later notices with the same key are ignored.
    void add(NoticeKind kind, const std::string& subject, const std::string& text,
             const std::string& key = {});
    // Newest first.
    std::vector<Notice> latest(std::int64_t limit);
    // Oldest first.
    std::vector<Notice> after(std::int64_t id, std::int64_t limit);
    std::int64_t lastId();

    std::vector<NoticeChannel> channels();
    // Throws if no channel has this name.
    NoticeChannel channel(const std::string& name);
    void save(const NoticeChannel& channel);
    void noteDelivery(const std::string& channel, std::int64_t delivered, const std::string& problem);
    void remove(const std::string& channel);

    bool hasEndedRuns();
    // Returns the warnings of the run's table.read steps.
    Strings readingWarningsOf(const std::string& run);
    // Returns each ended run only once. Call it in the transaction that stores the runs' notices.
    Strings takeEndedRuns();

private:
    Database& m_database;
};

} // namespace trainyard
