#include "pipeline/catalogs.h"
#include "pipeline/pipeline.h"
#include "protocol/bucket.h"
#include "qt/tr.h"

#include <cmath>

namespace trainyard {
namespace {

using enum OptionKind;

const Strings kColumnTypes = {"text", "integer", "number", "boolean", "date", "timestamp"};

void finishRead(Step& step, const Complain& complain)
{
    if (step.files.contains("path") == step.inputs.contains("file"))
        complain("path", Tr::tr("Give either a `path` or the input `file`."));
    if (step.with.contains("table") && step.with.contains("query"))
        complain("query", Tr::tr("Give either `table` or `query`, not both."));
}

void finishSplit(Step& step, const Complain& complain)
{
    Strings methods{"stratify", "group", "time", "key"};
    std::erase_if(methods, [&](const std::string& method) { return !step.with.contains(method); });
    if (methods.size() == 2 && (methods[0] == "time" || methods[1] == "time" || methods[1] == "group") &&
        methods != Strings{"stratify", "time"})
        methods.pop_back();
    if (step.with.contains("gap") && !step.with.contains("time"))
        complain("gap", Tr::tr("`gap` needs `time`, the column that it is measured in."));
    if (methods.size() > 1)
        complain(methods[1], Tr::tr("Choose one way to split, not %1.", join(methods, Tr::tr(" and "))));

    Strings open;
    double given = 0;
    for (const auto* side : {"train", "validation", "test"}) {
        given += step.with.value(side, 0.0);
        if (!step.with.contains(side))
            open.emplace_back(side);
    }
    if (open.size() == 3) {
        step.with.update({{"train", 0.7}, {"validation", 0.15}, {"test", 0.15}});
        return;
    }
    if (given > 1 + 1e-9 || (open.empty() && given < 1 - 1e-9))
        complain("train", Tr::tr("train, validation and test must add up to 1, not %1.", roundedText(given)));
    const double rest = std::max(0.0, 1 - given);
    for (const auto& side : open) {
        const double share = contains(open, "train") ? static_cast<double>(side == "train")
                                                     : 1 / static_cast<double>(open.size());
        step.with[side] = std::round(rest * share * 1e12) / 1e12;
    }
}

StepType fileStep()
{
    return {
        .name = "file",
        .group = Tr::tr("Your own code"),
        .summary = Tr::tr("Brings a file or folder in as a versioned artifact."),
        .outputs = {{"file", PortType::File}},
        .options = {{"path", Path, Tr::tr("The file or folder, which may be in s3:// or gs://."), {}, true}}};
}

void finishExport(Step& step, const Complain& complain)
{
    if (step.with.contains("to") && !isBucketUrl(plainText(step.with.at("to"))))
        complain("to", Tr::tr("`to` starts with s3:// or gs://."));
}

StepType exportStep()
{
    return {
        .name = "bucket.export",
        .group = Tr::tr("Your own code"),
        .summary = Tr::tr("Copies an artifact to a bucket, through rclone."),
        .runner = Runner::ComponentWorker,
        .inputs = {{"artifact", PortType::Any}},
        .outputs = {{"url", PortType::Value}},
        .options =
            {{"to", Text, Tr::tr("The object, or for a folder the prefix, in s3:// or gs://."), {}, true},
             {"replace", Boolean,
              Tr::tr("For a folder: removes the other objects below the prefix, rather than refusing it.")}},
        .alwaysRuns = true,
        .finish = finishExport};
}

StepType commandStep()
{
    return {.name = "command",
            .group = Tr::tr("Your own code"),
            .summary = Tr::tr("Runs your program in a scratch folder that holds a snapshot of its code."),
            .runner = Runner::Command,
            .namedInputs = PortType::Any,
            .namedOutputs = true,
            .distributed = true};
}

StepType readStep()
{
    return {
        .name = "table.read",
        .group = Tr::tr("Tables"),
        .summary = Tr::tr("Reads CSV, TSV, Excel, Parquet, JSON or SQLite into a table."),
        .runner = Runner::TableWorker,
        .inputs = {{"file", PortType::File, true}},
        .outputs = {{"table", PortType::Table}},
        .options =
            {{"path", Path,
              Tr::tr("The file to read, or a folder of such files, unless the input `file` "
                     "is connected. Text may be gzipped.")},
             {.name = "format",
              .kind = Choice,
              .help = Tr::tr("Found from the content when not given."),
              .choices = {"csv", "tsv", "xlsx", "parquet", "jsonl", "sqlite"}},
             {"sheet", Text, Tr::tr("Excel: the sheet. Not needed when only one has anything in it.")},
             {"types",
              ChoiceByColumn,
              Tr::tr("Types for the columns whose type should not be inferred."),
              {},
              false,
              {},
              {},
              kColumnTypes},
             {"missing", Texts,
              Tr::tr("The words that mean a missing value, in place of NA, n/a, null, NaN and spreadsheet "
                     "errors.")},
             {.name = "decimal",
              .kind = Choice,
              .help = Tr::tr("The decimal mark, for numbers such as 1,234 that allow both."),
              .choices = {"point", "comma"}},
             {"date_format", Text, Tr::tr("How dates are written, such as %d/%m/%Y.")},
             {"first_year",
              Integer,
              Tr::tr("The earliest year that two digits stand for, such as 1925."),
              {},
              false,
              100,
              9000},
             {"delimiter", Text,
              Tr::tr("One character, or the word tab or spaces. Found from the content when not given.")},
             {"encoding", Text, Tr::tr("The text's encoding, such as windows-1252 or utf-16."), "utf-8"},
             {"quoting", Boolean, Tr::tr("Whether double quotes enclose values."), true},
             {"header_row",
              Integer,
              Tr::tr("The row with the column names, from 1; 0 when there is none. Found when not given."),
              {},
              false,
              0},
             {"skip_rows",
              Integer,
              Tr::tr("Rows to leave out below the header, such as units."),
              {},
              false,
              0},
             {"skip_footer", Integer, Tr::tr("Rows to leave out at the end, such as totals."), {}, false, 0},
             {"fill_short_rows", Boolean, Tr::tr("Whether a row may end early, with the rest missing."),
              false},
             {.name = "orient",
              .kind = Choice,
              .help = Tr::tr("JSON that is one object: whether its keys name columns, name rows (index), or "
                             "it is one row (records)."),
              .choices = {"columns", "index", "records"}},
             {"table", Text, Tr::tr("SQLite: the table or view. Not needed when there is only one.")},
             {"query", Sql, Tr::tr("SQLite: a SELECT statement, in place of `table`.")},
             {.name = "bad_files",
              .kind = Choice,
              .help = Tr::tr("What a folder's unreadable files do. By default they are set aside, unless "
                             "they are most."),
              .choices = {"set_aside", "fail"}}},
        .version = 2,
        .finish = finishRead,
        .common = {"path", "sheet", "types", "missing"}};
}

StepType validateStep()
{
    return {.name = "table.validate",
            .group = Tr::tr("Tables"),
            .summary = Tr::tr("Passes a table on unchanged, or fails with every rule that it breaks."),
            .runner = Runner::TableWorker,
            .inputs = {{"table", PortType::Table}},
            .outputs = {{"table", PortType::Table}},
            .options = {{"min_rows", Integer, Tr::tr("The fewest rows allowed."), {}, false, 0},
                        {"max_rows", Integer, Tr::tr("The most rows allowed."), {}, false, 0},
                        {"columns", Columns, Tr::tr("Columns that must exist.")},
                        {"not_null", Columns, Tr::tr("Columns in which no value may be missing.")},
                        {"unique", Columns, Tr::tr("Columns in which no value may occur twice.")},
                        {"types",
                         ChoiceByColumn,
                         Tr::tr("The type that a column must have."),
                         {},
                         false,
                         {},
                         {},
                         kColumnTypes},
                        {"ranges", RangeByColumn,
                         Tr::tr("The least and greatest value of a column, as in {age: [0, 120]}; null "
                                "leaves a side open.")},
                        {"allowed", TextsByColumn,
                         Tr::tr("The only values that a column may have, as in {churn: [yes, no]}.")}}};
}

StepType sqlStep()
{
    return {.name = "table.sql",
            .group = Tr::tr("Tables"),
            .summary =
                Tr::tr("Makes a table with a DuckDB query, in which each input is a table of that name."),
            .runner = Runner::TableWorker,
            .namedInputs = PortType::Table,
            .outputs = {{"table", PortType::Table}},
            .options = {{"query",
                         Sql,
                         Tr::tr("A SELECT statement. Pipeline parameters in it are bound as values."),
                         {},
                         true}}};
}

StepType splitStep()
{
    return {
        .name = "table.split",
        .group = Tr::tr("Tables"),
        .summary = Tr::tr(
            "Splits a table into training, validation and test rows; at random unless told otherwise."),
        .runner = Runner::TableWorker,
        .inputs = {{"table", PortType::Table}},
        .outputs = {{"train", PortType::Table}, {"validation", PortType::Table}, {"test", PortType::Table}},
        .options =
            {{"train",
              Number,
              Tr::tr("The fraction for training: what the others leave, or 0.7 when none is given."),
              {},
              false,
              0,
              1},
             {"validation",
              Number,
              Tr::tr("The fraction for validation: its share of what is left, or 0.15 when none is given."),
              {},
              false,
              0,
              1},
             {"test",
              Number,
              Tr::tr("The fraction for testing: its share of what is left, or 0.15 when none is given."),
              {},
              false,
              0,
              1},
             {"stratify", Column, Tr::tr("Keeps the shares of this column's values the same in each part.")},
             {"group", Columns,
              Tr::tr("Keeps rows that agree in these columns in one part. By default a column such as "
                     "customer_id whose values repeat; [] for none.")},
             {"time", Column,
              Tr::tr("Trains on the earliest rows and tests on the latest. With `group` or `key`, the parts "
                     "share no entity either.")},
             {"gap",
              Number,
              Tr::tr("With `time`, leaves out the rows this close before the next part: days, or the unit of "
                     "a column of numbers."),
              {},
              false,
              0},
             {"key", Columns,
              Tr::tr("Places each row by a hash of these columns, so that it keeps its side when the table "
                     "grows.")},
             {"seed", Integer, Tr::tr("The same seed gives the same rows."), 0, false, 0}},
        .version = 2,
        .finish = finishSplit,
        .common = {"train", "validation", "test", "stratify"}};
}

} // namespace

const std::vector<StepType>& stepTypes()
{
    static const std::vector<StepType> types = [] {
        std::vector<StepType> all = {readStep(), validateStep()};
        for (const auto& more : {preparationSteps(),
                                 {sqlStep(), splitStep(), readImagesStep(), autoStep(), networkStep(),
                                  imageNetworkStep(), treesStep()},
                                 recipeSteps(),
                                 modelSteps(),
                                 registrySteps(),
                                 {pythonStep(), fileStep(), commandStep(), exportStep()},
                                 flowSteps(),
                                 componentSteps()})
            all.insert(all.end(), more.begin(), more.end());
        return all;
    }();
    return types;
}

} // namespace trainyard
