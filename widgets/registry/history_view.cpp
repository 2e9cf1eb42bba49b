#include "registry/history_view.h"

#include "client/model_requests.h"
#include "contract/model_reference.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

namespace trainyard {
namespace {

constexpr std::size_t kEntriesAtOnce = 100;
constexpr int kTimeRole = Qt::UserRole;
constexpr int kGroundsRole = Qt::UserRole + 1;

// What happened and when, and below it who did it and why.
class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {100, 44}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
        const QRect cell = option.rect.adjusted(12, 4, -12, -4);
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, QRect(cell.left(), cell.top() + 2, 16, 16));
        const auto write = [&](const QRect& line, int role, int size, Tone tone, Qt::Alignment side) {
            painter->setFont(Theme::font(size));
            painter->setPen(Theme::colour(tone));
            painter->drawText(
                line, static_cast<int>(side | Qt::AlignVCenter),
                painter->fontMetrics().elidedText(index.data(role).toString(), Qt::ElideRight, line.width()));
        };
        painter->save();
        const QRect top(cell.left() + 24, cell.top(), cell.width() - 24, 20);
        write(top.adjusted(0, 0, -110, 0), Qt::DisplayRole, Theme::kBodyText, Tone::Text, Qt::AlignLeft);
        write(top, kTimeRole, Theme::kSmallText, Tone::Muted, Qt::AlignRight);
        write(top.translated(0, 17), kGroundsRole, Theme::kSmallText, Tone::Muted, Qt::AlignLeft);
        painter->restore();
    }
};

QIcon historyIconOf(api::HistoryKind kind)
{
    using Kind = api::HistoryKind;
    switch (kind) {
    case Kind::Moved:
        return Theme::icon("next", Tone::Accent);
    case Kind::RolledBack:
    case Kind::Withdrawn:
        return Theme::icon("undo", Tone::Accent);
    case Kind::Proposed:
        return Theme::icon("queued", Tone::Muted);
    case Kind::Allowed:
        return Theme::icon("succeeded", Tone::Muted);
    case Kind::Refused:
        return Theme::icon("rejected", Tone::Warning);
    case Kind::Threshold:
        return Theme::icon("options", Tone::Accent);
    case Kind::Registered:
        return Theme::icon("add", Tone::Muted);
    default:
        return Theme::icon("close", Tone::Muted);
    }
}

} // namespace

HistoryView::HistoryView(EngineLink& engine)
    : m_listing(engine),
      m_asking(engine),
      m_time(new QLineEdit),
      m_rollBack(makeButton({}, [this] { emit rollbackWanted(m_alias->currentText().toStdString()); })),
      m_question(makeColumn({makeRow({makeLabel(tr("Which was"), "muted"), m_alias,
                                      makeLabel(tr("on"), "muted"), m_time, nullptr}),
                             makeRow({m_answer, m_rollBack})},
                            12, Theme::kGap)),
      m_older(makeButton(tr("Show older entries"),
                         [this] {
                             m_limit *= 4;
                             fetch();
                         })),
      m_showRun(makeButton(tr("Show that run"),
                           [this] {
                               if (const auto* entry = currentEntry(); entry && entry->run)
                                   emit runWanted(*entry->run);
                           })),
      m_entry(makeRow({m_grounds, makeColumn({m_showRun, nullptr})}, 12))
{
    m_alias->setAccessibleName(tr("Alias to look up"));
    m_time->setAccessibleName(tr("Time to look up"));
    m_time->setPlaceholderText(tr("today, or YYYY-MM-DD HH:MM"));
    m_time->setFixedWidth(
        std::max(210, m_time->fontMetrics().horizontalAdvance(m_time->placeholderText()) + 24));
    m_answer->setAccessibleName(tr("Version at that time"));
    m_answer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_question->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_grounds->setAccessibleName(tr("Grounds"));
    m_grounds->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_rollBack->setIcon(Theme::icon("undo"));
    m_question->setObjectName("toolbar");
    m_list->setAccessibleName(tr("History of the model"));
    m_list->setItemDelegate(new EntryDelegate(m_list));
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_entry->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    QWidget* entries = makeColumn({m_list, m_older}, 1);
    entries->setObjectName("toolbar");
    fillWith(this, makeColumn({m_question, entries, m_entry}));

    connect(m_alias, &QComboBox::activated, this, [this] { askWhich(); });
    connect(m_time, &QLineEdit::textChanged, this, [this] { askWhich(); });
    connect(m_list, &QTreeWidget::currentItemChanged, this, &HistoryView::presentEntry);
}

void HistoryView::present(const api::RegisteredModel& model)
{
    if (model.name != m_model.name) {
        m_limit = kEntriesAtOnce;
        m_alias->clear();
    }
    m_model = model;
    fetch();
}

void HistoryView::fetch()
{
    const api::ListHistory query{.name = m_model.name, .limit = static_cast<std::int64_t>(m_limit)};
    m_listing.call(api::listModelHistory, query, [this](const auto& entries) { presentEntries(entries); });
}

void HistoryView::presentEntries(const Result<std::vector<api::HistoryEntry>>& entries)
{
    // While the newest entry is selected, the selection follows newer ones.
    const api::HistoryEntry* current = currentEntry();
    const std::int64_t chosen = current && current != m_entries.data() ? current->id : 0;
    m_list->clear();
    m_entries = entries ? *entries : std::vector<api::HistoryEntry>();
    for (const auto& entry : m_entries) {
        auto* item = new QTreeWidgetItem(m_list, {qs(historyText(entry))});
        QStringList grounds{qs(actorText(entry)), qs(shortened(groundsText(entry), 300)).simplified()};
        grounds.removeAll({});
        item->setIcon(0, historyIconOf(entry.kind));
        item->setData(0, kTimeRole, dateTimeText(entry.time));
        item->setData(0, kGroundsRole, grounds.join(QStringLiteral(" · ")));
        if (!m_list->currentItem() || entry.id == chosen)
            m_list->setCurrentItem(item);
    }
    m_older->setVisible(m_entries.size() == m_limit);
    offerAliases();
    presentEntry();
}

// Offers removed aliases too. The one that last moved comes first, as the likeliest to be rolled back.
void HistoryView::offerAliases()
{
    QStringList aliases;
    for (const auto& entry : m_entries) {
        if (entry.kind != api::HistoryKind::Refused && entry.alias && *entry.alias != kDefaultAlias)
            aliases << qs(*entry.alias);
    }
    for (const auto& alias : keysOf(m_model.aliases))
        aliases << qs(alias);
    aliases.removeDuplicates();
    const QString chosen = m_alias->currentIndex() > 0 ? m_alias->currentText() : QString();
    m_alias->clear();
    m_alias->addItems(aliases);
    m_alias->setCurrentText(chosen);
    m_question->setVisible(!aliases.isEmpty());
    if (!aliases.isEmpty())
        askWhich();
}

void HistoryView::askWhich()
{
    const QString alias = m_alias->currentText();
    m_rollBack->setText(withoutMnemonics(tr("Roll back %1").arg(qs(shortened(alias.toStdString(), 24)))));
    const auto ask = [name = m_model.name, alias, when = m_time->text().trimmed()](EngineClient& client) {
        api::AliasAt query{name, alias.toStdString()};
        if (!when.isEmpty())
            query.at = momentIn(when.toStdString());
        return client.call(api::getAlias, query);
    };
    m_asking.perform(ask, [this](const Result<api::AliasState>& state) {
        if (!state || !state->version || !state->change) {
            m_answer->setText(state ? tr("No version") : state.error().what());
            return;
        }
        m_answer->setText(
            (state->deleted ? tr("%1 (now deleted), since %2") : tr("%1, since %2"))
                .arg(qs(phrase("%1@%2", state->name, *state->version)), dateTimeText(state->change->time)));
    });
}

const api::HistoryEntry* HistoryView::currentEntry() const
{
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    return row < 0 || row >= std::ssize(m_entries) ? nullptr : &m_entries.at(static_cast<std::size_t>(row));
}

void HistoryView::presentEntry()
{
    const api::HistoryEntry* entry = currentEntry();
    QStringList lines;
    if (entry) {
        lines << qs(shortened(groundsText(*entry), 900));
        for (const auto& note : member(entry->evidence, "notes"))
            lines << qs(shortened(plainText(note), 300));
        lines.removeAll({});
    }
    m_grounds->setText(lines.isEmpty() ? tr("No note or evidence is on record.")
                                       : lines.mid(0, 5).join('\n'));
    m_showRun->setVisible(entry && entry->run);
    m_entry->setVisible(!lines.isEmpty() || !m_showRun->isHidden());
}

} // namespace trainyard
