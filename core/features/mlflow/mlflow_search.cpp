#include "features/mlflow/mlflow_search.h"

#include "base/cancellation.h"
#include "base/error.h"

#include <cmath>
#include <numeric>

namespace trainyard {

MlflowPage::MlflowPage(const Json& call, std::int64_t usualSize, std::int64_t greatestSize)
{
    const Json& asked = member(call, "max_results");
    const std::int64_t most = asked.is_null() ? usualSize : parseInteger(plainText(asked)).value_or(0);
    if (most < 1 || most > greatestSize)
        throw badInput(
            phrase("max_results must be from 1 to %1, not %2.", greatestSize, shortened(plainText(asked))));
    const std::string token = call.value("page_token", "");
    const std::int64_t first = token.empty() ? 0 : parseInteger(token).value_or(-1);
    if (first < 0)
        throw badInput(phrase("'%1' is not a page token that Trainyard has given.", shortened(token)));
    offset = static_cast<std::size_t>(first);
    size = static_cast<std::size_t>(most);
}

Json MlflowPage::answer(const char* field, Json items, std::size_t total) const
{
    Json json;
    json[field] = std::move(items);
    if (total > end())
        json["next_page_token"] = toText(end());
    return json;
}

MlflowSearch::MlflowSearch(const Json& call, const SearchGrammar& grammar, const MlflowPage& wanted)
    : conditions(parseSearchFilter(call.value("filter", ""), grammar)), page(wanted)
{
    constexpr std::size_t kMostOrderings = 50;
    // In a query, the clauses come as lines.
    const Json& given = member(call, "order_by");
    const Json clauses = given.is_string() ? Json(split(plainText(given), '\n')) : given;
    if (clauses.size() > kMostOrderings)
        throw badInput(phrase("order_by has at most %1 fields.", kMostOrderings));
    for (const auto& clause : clauses) {
        SearchOrder next = parseSearchOrder(plainText(clause), grammar);
        if (std::ranges::find(order, next.field, &SearchOrder::field) != order.end())
            throw badInput(phrase("order_by has '%1' twice.", shortened(next.field.key)));
        order.push_back(std::move(next));
    }
}

std::string MlflowSearch::requiredText(const std::string& attribute) const
{
    for (const auto& condition : conditions) {
        if (condition.field == SearchField{.key = attribute} &&
            condition.comparator == SearchCondition::Comparator::Equal)
            return condition.texts.front();
    }
    return {};
}

void MlflowSearch::thenBy(const std::string& attribute, bool ascending)
{
    order.push_back({{.key = attribute}, ascending});
}

MlflowSearch::Found MlflowSearch::run(std::size_t count, const std::function<bool(std::size_t)>& isInView,
                                      const ValueOf& valueOf) const
{
    std::vector<std::size_t> matches;
    std::vector<SearchValue> keys; // those of each match, one after another
    for (std::size_t item = 0; item < count && (!order.empty() || matches.size() <= page.end()); ++item) {
        if (item % 256 == 0)
            throwIfCancelled();
        const auto holds = [&](const SearchCondition& one) { return one.holdsFor(valueOf(item, one.field)); };
        if (!isInView(item) || !std::ranges::all_of(conditions, holds))
            continue;
        matches.push_back(item);
        for (const auto& one : order)
            keys.push_back(valueOf(item, one.field));
    }

    std::vector<std::size_t> ranked(matches.size());
    std::iota(ranked.begin(), ranked.end(), std::size_t{0});
    const std::size_t last = std::min(page.end(), ranked.size());
    const auto comesFirst = [&, width = order.size()](std::size_t left, std::size_t right) {
        for (std::size_t key = 0; key < width; ++key) {
            if (const int sign =
                    compareInOrder(keys[left * width + key], keys[right * width + key], order[key].ascending))
                return sign < 0;
        }
        return left < right;
    };
    if (!order.empty())
        std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(last), comesFirst);
    Found found{.total = matches.size()};
    for (std::size_t place = page.offset; place < last; ++place)
        found.items.push_back(matches[ranked[place]]);
    return found;
}

Json MlflowSearch::answer(const char* field, const Found& found,
                          const std::function<Json(std::size_t)>& viewOf) const
{
    Json views = Json::array();
    for (const std::size_t item : found.items)
        views.push_back(viewOf(item));
    return page.answer(field, std::move(views), found.total);
}

bool viewTypeCovers(const Json& viewType, bool deleted)
{
    const std::string type = viewType.is_null() ? "ACTIVE_ONLY" : plainText(viewType);
    if (type == "ALL" || type == "3")
        return true;
    if (type == "DELETED_ONLY" || type == "2")
        return deleted;
    if (type == "ACTIVE_ONLY" || type == "1")
        return !deleted;
    throw badInput(phrase("The view type is ACTIVE_ONLY, DELETED_ONLY or ALL, not %1.", shortened(type)));
}

std::int64_t mlflowTime(double seconds)
{
    return std::llround(seconds * 1000);
}

SearchValue timeValue(double seconds)
{
    return seconds > 0 ? SearchValue(std::round(seconds * 1000)) : SearchValue();
}

SearchValue textValue(const std::map<std::string, std::string>& texts, const std::string& key)
{
    const auto found = texts.find(key);
    return found == texts.end() ? SearchValue() : SearchValue(std::string_view(found->second));
}

SearchValue textValue(const Json& texts, const std::string& key)
{
    const Json& found = member(texts, key);
    return found.is_string() ? SearchValue(std::string_view(found.get_ref<const std::string&>()))
                             : SearchValue();
}

} // namespace trainyard
