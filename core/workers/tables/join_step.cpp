#include "protocol/metric_lines.h"
#include "workers/sql/duck.h"
#include "workers/tables/steps.h"

#include <algorithm>

namespace trainyard {
namespace {

class Join {
public:
    explicit Join(const WorkerJob& job) : m_job(job), m_duck(job)
    {
        m_duck.createView("r", job.inputs.at("right"));
        m_rightDerivations = std::exchange(m_duck.derivations(), {});
        m_rightNotations = std::exchange(m_duck.notations(), {});
        m_duck.createView("l", job.inputs.at("left"));
        m_left = m_duck.columnsOf("l");
        m_right = m_duck.columnsOf("r");
        findKeys();
    }

    void run()
    {
        const std::string how = m_job.text("how");
        reportPartners(how);
        Strings items;
        for (const auto& column : m_left)
            items.push_back(phrase("%1 AS %2", leftValue(column, how), sqlName(column.name)));
        addRightColumns(items);
        const auto numbered = [](const char* side) {
            return phrase("(SELECT *, row_number() OVER () AS \"trainyard row\" FROM %1) %1", side);
        };
        writeResult(
            m_duck,
            phrase("SELECT %1 FROM %2 %3 JOIN %4 ON %5 ORDER BY l.\"trainyard row\", r.\"trainyard row\"",
                   join(items), numbered("l"), how, numbered("r"), condition(ignoresCase())),
            m_job);
    }

private:
    bool ignoresCase() const { return m_job.option("ignore_case") == true; }

    void findKeys()
    {
        Strings names = m_job.texts("on");
        if (names.empty()) {
            for (const auto& column : m_left) {
                if (findColumn(m_right, column.name))
                    names.push_back(column.name);
            }
            if (names.size() != 1)
                throw badInput(phrase("Name the columns to join by with `on`. The tables share %1.",
                                      names.empty() ? "no name, so give `right_on` too" : join(names)));
            logLine(phrase("Joined by '%1', the only column that both tables have.", names[0]));
        }
        const Strings rightNames = m_job.with.value("right_on", names);
        if (rightNames.size() != names.size())
            throw badInput("`right_on` needs one column for each of `on`.");
        for (std::size_t key = 0; key < names.size(); ++key) {
            m_leftKeys.push_back(requireColumn(m_left, names[key], "on, in the left table"));
            m_rightKeys.push_back(
                requireColumn(m_right, rightNames[key],
                              m_job.with.contains("right_on") ? "right_on" : "on, in the right table"));
        }
    }

    // One file may have as numbers the codes that another has as text.
    bool comparesAsText(std::size_t key) const
    {
        return m_leftKeys[key].type == "VARCHAR" || m_rightKeys[key].type == "VARCHAR";
    }

    std::string keyOf(const char* side, std::size_t key, bool loosely) const
    {
        const Column& column = (*side == 'l' ? m_leftKeys : m_rightKeys)[key];
        std::string value = phrase("%1.%2", side, sqlName(column.name));
        if (!comparesAsText(key))
            return value;
        value = phrase(column.typeName() == "number" ? R"(regexp_replace(%1::VARCHAR, '\.0+$', ''))"
                                                     : "%1::VARCHAR",
                       value);
        return loosely ? phrase(R"(regexp_replace(lower(trim(%1)), '^0+(\d+)$', '\1'))", value) : value;
    }

    std::string condition(bool loosely) const
    {
        Strings parts;
        for (std::size_t key = 0; key < m_leftKeys.size(); ++key)
            parts.push_back(phrase("%1 = %2", keyOf("l", key, loosely), keyOf("r", key, loosely)));
        return join(parts, " AND ");
    }

    std::int64_t countWithoutPartner(const char* side, const char* other, bool loosely)
    {
        return m_duck.count(
            phrase("SELECT count(*) FROM %1 ANTI JOIN %2 ON %3", side, other, condition(loosely)));
    }

    // Counted before the join, which a wrong key could make larger than the disk.
    void reportPartners(const std::string& how)
    {
        Strings keys;
        for (const auto& key : m_leftKeys)
            keys.push_back(sqlName(key.name));
        const std::int64_t rows = m_duck.count("SELECT count(*) FROM l");
        const Strings found = m_duck.query(
            phrase("SELECT coalesce(sum(copies), 0), coalesce(sum(copies) FILTER (partners > 1), 0), "
                   "coalesce(sum(copies * partners), 0) FROM (SELECT any_value(l.\"trainyard copies\") AS "
                   "copies, count(*) AS "
                   "partners FROM (SELECT %1, count(*) AS \"trainyard copies\" FROM l GROUP BY ALL) l JOIN r "
                   "ON %2 GROUP BY l.%3)",
                   join(keys), condition(ignoresCase()), join(keys, ", l.")))[0];
        const std::int64_t lonely = rows - std::stoll(found[0]);
        const std::int64_t multiplied = std::stoll(found[1]);
        const std::int64_t pairs = std::stoll(found[2]);
        const std::int64_t unused = countWithoutPartner("r", "l", ignoresCase());
        MetricWriter().write({.values = {{"unmatched_left", static_cast<double>(lonely)},
                                         {"unmatched_right", static_cast<double>(unused)},
                                         {"multiplied", static_cast<double>(multiplied)}}});
        if (lonely > 0) {
            const std::int64_t near = ignoresCase() ? 0 : lonely - countWithoutPartner("l", "r", true);
            logWarning(phrase("%1 of the %2 left rows found no partner, and %3.%4", lonely, rows,
                              how == "inner" ? "are left out" : "have missing values",
                              near > 0 ? phrase(" %1 of them would with `ignore_case`.", near) : ""));
        }
        if (unused > 0)
            logLine(phrase("%1 right rows found no partner, and are %2.", unused,
                           how == "full" ? "kept" : "left out"));
        if (multiplied == 0)
            return;
        const std::string finding = phrase("%1 left rows found several partners, and become %2 rows.",
                                           multiplied, pairs - (rows - lonely - multiplied));
        constexpr std::int64_t kMostGrowth = 100;
        constexpr std::int64_t kAlwaysFits = 100'000'000;
        if (pairs > std::max(kAlwaysFits, kMostGrowth * (rows + m_duck.count("SELECT count(*) FROM r"))))
            throw badInput(finding + " Check `on`. If that is meant, join them with table.sql.");
        logWarning(finding + " If that is not meant, aggregate the right table first.");
    }

    // A right row without a partner brings its own key.
    std::string leftValue(const Column& column, const std::string& how) const
    {
        const auto key = static_cast<std::size_t>(std::ranges::find(m_leftKeys, column.name, &Column::name) -
                                                  m_leftKeys.begin());
        if (how != "full" || key == m_leftKeys.size())
            return "l." + sqlName(column.name);
        return phrase("coalesce(%1, %2)", keyOf("l", key, false), keyOf("r", key, false));
    }

    void addRightColumns(Strings& items)
    {
        Columns all = m_left;
        for (const auto& column : m_right) {
            if (findColumn(m_rightKeys, column.name))
                continue;
            std::string name = column.name;
            while (findColumn(all, name) || (name != column.name && findColumn(m_right, name)))
                name += "_right";
            if (name != column.name)
                logLine(phrase("Both tables have '%1'. The right one is named '%2'.", column.name, name));
            all.push_back({name});
            items.push_back(phrase("r.%1 AS %2", sqlName(column.name), sqlName(name)));
            if (const auto found = m_rightNotations.find(lowered(column.name));
                found != m_rightNotations.end())
                m_duck.notations()[lowered(name)] = found->second;
            noteOrigin(column.name, name);
        }
    }

    // A row without a partner has missing values where coalesce(x, 0) would give none, so a derivation of the
    // right table no longer holds.
    void noteOrigin(const std::string& column, const std::string& name)
    {
        const auto earlier = m_rightDerivations.supplied.find(lowered(column));
        m_duck.derivations().markSupplied(
            name, earlier == m_rightDerivations.supplied.end() ? m_job.uses : earlier->second.step);
    }

    const WorkerJob& m_job;
    Duck m_duck;
    Columns m_left;
    Columns m_right;
    Columns m_leftKeys;
    Columns m_rightKeys;
    Derivations m_rightDerivations;
    Notations m_rightNotations;
};

} // namespace

void joinTables(const WorkerJob& job)
{
    Join(job).run();
}

} // namespace trainyard
