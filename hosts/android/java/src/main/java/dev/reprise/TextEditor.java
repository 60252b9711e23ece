package dev.reprise;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.app.Activity;
import android.os.Build;
import android.text.Editable;
import android.text.InputType;
import android.view.KeyEvent;
import android.view.View;
import android.view.ViewGroup;
import android.view.inputmethod.BaseInputConnection;
import android.view.inputmethod.InputMethodManager;
import android.widget.EditText;

/**
 * The field that a game draws, as an input method sees it. A NativeActivity's own view is no
 * editor, so Android would show it no keyboard. Main thread.
 */
final class TextEditor extends EditText {
  private final InputMethodManager inputMethods;
  private int field; // Zero while none is open, and while its text is being set.
  private boolean inBatch;

  /** An activity gets one when its game first opens a field. */
  static TextEditor of(Activity activity) {
    View made = activity.findViewById(android.R.id.content).findViewWithTag(TextEditor.class);
    return made != null ? (TextEditor) made : new TextEditor(activity);
  }

  private TextEditor(Activity activity) {
    super(activity);
    inputMethods = activity.getSystemService(InputMethodManager.class);
    setTag(TextEditor.class);
    setAlpha(0);
    setCursorVisible(false); // Its blinking would wake the thread.
    setSaveEnabled(false);
    if (Build.VERSION.SDK_INT >= 26) setImportantForAutofill(IMPORTANT_FOR_AUTOFILL_NO);
    activity.addContentView(this, new ViewGroup.LayoutParams(1, 1));
  }

  void open(int id, String text, int selectionStart, int selectionEnd, int type, int options) {
    field = 0;
    setVisibility(VISIBLE);
    setInputType(type);
    setImeOptions(options);
    requestFocus();
    setText(text);
    // A number field drops what it does not take.
    setSelection(Math.min(selectionStart, length()), Math.min(selectionEnd, length()));
    inputMethods.restartInput(this);
    inputMethods.showSoftInput(this, 0);
    field = id;
  }

  void close() {
    field = 0;
    inputMethods.hideSoftInputFromWindow(getWindowToken(), 0);
    setText("");
    setVisibility(GONE);
  }

  @Override
  public void onBeginBatchEdit() {
    inBatch = true;
  }

  @Override
  public void onEndBatchEdit() {
    inBatch = false;
    report();
  }

  @Override
  protected void onTextChanged(CharSequence text, int start, int before, int after) {
    // The cursor has yet to follow the text.
    if (field != 0 && !inBatch) EngineEvents.MAIN.post(this::report);
  }

  @Override
  protected void onSelectionChanged(int start, int end) {
    super.onSelectionChanged(start, end);
    if (field != 0 && !inBatch) EngineEvents.MAIN.post(this::report);
  }

  /** TextView would move the focus for Next, and send Enter for the others. */
  @Override
  public void onEditorAction(int action) {
    report();
    GameNative.submitText(field);
  }

  /** The game leaves the keys that edit to this view. */
  @Override
  public boolean dispatchKeyEvent(KeyEvent event) {
    int code = event.getKeyCode();
    boolean isEnter = code == KeyEvent.KEYCODE_ENTER || code == KeyEvent.KEYCODE_NUMPAD_ENTER;
    if (!isEnter || (getInputType() & InputType.TYPE_TEXT_FLAG_MULTI_LINE) != 0) {
      return super.dispatchKeyEvent(event);
    }
    if (event.getAction() == KeyEvent.ACTION_DOWN && event.getRepeatCount() == 0) onEditorAction(0);
    return true;
  }

  private void report() {
    if (field == 0) return;
    Editable text = getText();
    GameNative.textChanged(
        field,
        text.toString().getBytes(UTF_8),
        getSelectionStart(),
        getSelectionEnd(),
        BaseInputConnection.getComposingSpanStart(text),
        BaseInputConnection.getComposingSpanEnd(text));
  }
}
