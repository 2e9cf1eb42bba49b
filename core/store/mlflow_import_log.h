#pragma once

#include "contract/fields.h"
#include "store/database.h"

namespace trainyard {

// Remembers what has been imported from MLflow's stores, so that a later import takes over only what has
// changed there, and leaves what people have changed here.
class MlflowImportLog {
public:
    // New values by name. A field that is gone has none.
    using Changes = std::map<std::string, std::optional<std::string>>;

    explicit MlflowImportLog(Database& database) : m_database(database) {}

    // Returns nothing if the subject has never been imported.
    std::optional<std::string> stampOf(const std::string& subject);
    // Records the subject as it is now, and returns how its fields differ from the last time.
    Changes record(const std::string& subject, const std::string& stamp, const api::Texts& fields);

    std::int64_t pointCount(std::int64_t step);

    // Calls `add`, and has the version that it registers get that number, unless the number has been given
    // before.
    void withVersionNumber(const std::string& model, std::int64_t number, const std::function<void()>& add);
    // With a version of 0, it dates the model.
    void backdate(const std::string& model, std::int64_t version, double created);

private:
    Database& m_database;
};

} // namespace trainyard
