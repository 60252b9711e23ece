package com.google.androidgamesdk;

import androidx.appcompat.app.AppCompatActivity;

/** In place of the library's class: it has the same superclass, and no native half. */
public class GameActivity extends AppCompatActivity {}
