void vertex() {
  POSITION += PARAMETER(7).xyz;
}
