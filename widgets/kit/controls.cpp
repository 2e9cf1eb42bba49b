#include "kit/controls.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QSettings>
#include <QWheelEvent>

namespace trainyard {
namespace {

QWidget* makeBox(QBoxLayout::Direction direction, const QList<QWidget*>& children, int margin, int spacing)
{
    auto* box = new QWidget;
    auto* layout = new QBoxLayout(direction, box);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    for (auto* child : children) {
        // One that may be cut short gets all the spare room.
        if (child)
            layout->addWidget(child, direction == QBoxLayout::LeftToRight &&
                                             child->sizePolicy().horizontalPolicy() == QSizePolicy::Ignored
                                         ? 1
                                         : 0);
        else
            layout->addStretch(1);
    }
    return box;
}

} // namespace

QLabel* makeLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role)
{
    auto* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // Otherwise one long path would widen the whole window.
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& text, const std::function<void()>& clicked, const char* role)
{
    auto* button = new QPushButton(text);
    button->setProperty("role", role);
    QObject::connect(button, &QPushButton::clicked, button, clicked);
    return button;
}

QToolButton* makeIconButton(const QString& icon, const QString& name, const std::function<void()>& clicked)
{
    auto* button = new QToolButton;
    button->setIcon(Theme::icon(icon, Tone::Muted));
    button->setToolTip(name);
    button->setAccessibleName(name);
    if (clicked)
        QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QToolButton* makeMenuButton(const QString& icon, const QString& name, QMenu* menu)
{
    QToolButton* button = makeIconButton(icon, name);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QLineEdit* makeSearchField(const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->addAction(Theme::icon("search", Tone::Muted), QLineEdit::LeadingPosition);
    return field;
}

QTreeWidget* makeList(const QStringList& titles)
{
    auto* list = new QTreeWidget;
    list->setHeaderLabels(titles);
    list->setHeaderHidden(titles.isEmpty());
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setResizeContentsPrecision(50);
    list->header()->setSectionsMovable(false);
    return list;
}

QSplitter* makeSplitter(const QString& name, Qt::Orientation orientation, const QList<QWidget*>& children,
                        const QList<int>& sizes, int growing)
{
    auto* splitter = new QSplitter(orientation);
    for (auto* child : children)
        splitter->addWidget(child);
    splitter->setStretchFactor(growing, 1);
    splitter->setSizes(sizes);
    const QString key = "splitters/" + name;
    splitter->restoreState(QSettings().value(key).toByteArray());
    splitter->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [=] { QSettings().setValue(key, splitter->saveState()); });
    return splitter;
}

QWidget* makeRow(const QList<QWidget*>& children, int margin, int spacing)
{
    return makeBox(QBoxLayout::LeftToRight, children, margin, spacing);
}

QWidget* makeColumn(const QList<QWidget*>& children, int margin, int spacing)
{
    return makeBox(QBoxLayout::TopToBottom, children, margin, spacing);
}

void fillWith(QWidget* parent, QWidget* content)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->addWidget(content);
}

ComboBox::ComboBox()
{
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(8);
    setMaxVisibleItems(20);
}

void ComboBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

void ComboBox::paintEvent(QPaintEvent* event)
{
    QComboBox::paintEvent(event);
    QPainter painter(this);
    Theme::icon("down", Tone::Muted).paint(&painter, QRect(width() - 22, height() / 2 - 8, 16, 16));
}

EmptyState::EmptyState()
{
    m_text->setAlignment(Qt::AlignCenter);
    fillWith(this, makeColumn({nullptr, m_text, makeRow({nullptr, m_button, nullptr}), nullptr},
                              Theme::kMargin, Theme::kGap));
    m_button->hide();
}

void EmptyState::present(const QString& text, const Choice& choice)
{
    m_text->setText(text);
    m_button->setText(withoutMnemonics(choice.text));
    m_button->setVisible(!choice.text.isEmpty());
    m_chosen = choice.chosen;
}

Banner::Banner()
{
    setObjectName("banner");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, Theme::kGap, 6);
    layout->addWidget(m_icon);
    layout->addWidget(m_text, 1);
    layout->addLayout(m_choices);
    layout->addWidget(makeIconButton("close", tr("Dismiss"), [this] { hide(); }));
    hide();
}

void Banner::present(const QString& text, const QList<Choice>& choices)
{
    display(text, choices, false);
}

void Banner::inform(const QString& text, const QList<Choice>& choices)
{
    display(text, choices, true);
}

bool Banner::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        place();
    return QFrame::eventFilter(watched, event);
}

void Banner::place()
{
    constexpr int kWidest = 760;
    const QRect room = parentWidget()->rect().adjusted(Theme::kGap, 0, -Theme::kGap, -Theme::kMargin);
    const int width = std::min(kWidest, room.width());
    const int height = std::min(heightForWidth(width), room.height());
    setGeometry(room.center().x() - width / 2, room.bottom() - height, width, height);
    raise();
}

void Banner::display(const QString& text, const QList<Choice>& choices, bool isNews)
{
    setProperty("news", isNews);
    style()->polish(this);
    m_icon->setPixmap(
        Theme::icon(isNews ? "succeeded" : "problem", isNews ? Tone::Good : Tone::Warning).pixmap(16));
    m_text->setText(text);
    while (const std::unique_ptr<QLayoutItem> old{m_choices->takeAt(0)}) {
        old->widget()->hide();
        old->widget()->deleteLater();
    }
    for (const auto& choice : choices) {
        m_choices->addWidget(makeButton(choice.text, [this, chosen = choice.chosen] {
            hide();
            chosen();
        }));
    }
    QWidget* page = parentWidget();
    if (page && page->layout()) {
        page->layout()->removeWidget(this);
        page->installEventFilter(this);
    }
    setVisible(!text.isEmpty());
    if (page)
        place();
}

} // namespace trainyard
