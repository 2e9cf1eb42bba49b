#pragma once

#include "routing/route.h"
#include "store/mlflow_run_table.h"
#include "store/storage.h"

#include <mutex>

namespace trainyard {

// Answers MLflow's search for runs from memory. The first search reads all runs, and each later one reads
// those that have changed. For the server's threads.
class RunSearch {
public:
    explicit RunSearch(Storage& storage) : m_storage(storage) {}

    Response answer(const Request& request);

private:
    // Newest first. A search keeps the list that it began with.
    using Rows = std::vector<std::shared_ptr<const MlflowRunRow>>;

    std::shared_ptr<const Rows> currentRows();

    Storage& m_storage;
    std::mutex m_mutex;
    std::shared_ptr<const Rows> m_rows = std::make_shared<Rows>();
    Strings m_changed; // runs that are still to be read again
};

} // namespace trainyard
