#pragma once

#include "base/json.h"
#include "features/mlflow/search_language.h"

#include <functional>

namespace trainyard {

// The part of a long answer that a call asks for with `max_results` and `page_token`.
struct MlflowPage {
    MlflowPage(const Json& call, std::int64_t usualSize, std::int64_t greatestSize);

    std::size_t end() const { return offset + size; }
    // Returns {field: items}, with the next page's token if there are more than end() in all.
    Json answer(const char* field, Json items, std::size_t total) const;

    std::size_t offset = 0;
    std::size_t size = 0;
};

// One of MLflow's search calls, with its `filter`, `order_by` and page.
class MlflowSearch {
public:
    using ValueOf = std::function<SearchValue(std::size_t item, const SearchField&)>;

    struct Found {
        std::vector<std::size_t> items; // those of the page
        std::size_t total = 0;          // only exact up to the first item after the page
    };

    MlflowSearch(const Json& call, const SearchGrammar& grammar, const MlflowPage& wanted);

    // The text that the filter requires the attribute to equal. Empty if there is no such condition.
    std::string requiredText(const std::string& attribute) const;
    // Adds to the order. Items that it leaves equal stay as they come.
    void thenBy(const std::string& attribute, bool ascending);
    Found run(std::size_t count, const std::function<bool(std::size_t)>& isInView,
              const ValueOf& valueOf) const;

    // The answer with the page of what was found, each item as `viewOf` shows it.
    Json answer(const char* field, const Found& found, const std::function<Json(std::size_t)>& viewOf) const;

    std::vector<SearchCondition> conditions;
    std::vector<SearchOrder> order;
    MlflowPage page;
};

// Whether the call's view type, such as ACTIVE_ONLY, covers such an item.
bool viewTypeCovers(const Json& viewType, bool deleted);

// MLflow counts time in milliseconds.
std::int64_t mlflowTime(double seconds);
// A time of 0 is missing.
SearchValue timeValue(double seconds);

// Looks the key up in a map of texts, or in a JSON object of them.
SearchValue textValue(const std::map<std::string, std::string>& texts, const std::string& key);
SearchValue textValue(const Json& texts, const std::string& key);

} // namespace trainyard
